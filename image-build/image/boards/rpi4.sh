# shellcheck shell=bash disable=SC2034,SC2154 # the recipe reads these, and sets $parts and $boot
# Raspberry Pi 4 and 400.
source image-build/image/raspberry-pi.sh
kernel_package=linux-image-arm64
board_packages=(raspi-firmware)
disk_modules+=(sdhci_iproc gpio_raspberrypi_exp)

# install_boot_loader KERNEL_OPTIONS
install_boot_loader() {
    cp "$parts"/usr/lib/raspi-firmware/{start4.elf,fixup4.dat} "$boot"
    cp "$(device_trees)"/broadcom/bcm2711-rpi-{4-b,400}.dtb "$boot"
    configure_firmware "$1" arm_64bit=1
}
