# shellcheck shell=bash disable=SC2034,SC2154 # the recipe reads these, and sets $parts and $boot
# Raspberry Pi 5. Its firmware is in the board's EEPROM. Debian 13's own kernel lacks its GPU and USB.
source image-build/image/raspberry-pi.sh
kernel_package=linux-image-arm64/trixie-backports
board_packages=()
disk_modules+=(sdhci_brcmstb pinctrl_brcmstb_bcm2712 gpio_brcmstb)

# install_boot_loader KERNEL_OPTIONS
install_boot_loader() {
    local trees
    trees=$(device_trees)/broadcom
    cp "$trees/bcm2712-rpi-5-b.dtb" "$boot"
    configure_firmware "$1" \
        '# Debian cannot drive the fan, so the processor is held below its 2400 MHz.' arm_freq=1800
    # On the D0 stepping the firmware applies an overlay of this name to the same tree, where
    # mainline Linux has a second tree instead. With the difference as that overlay, one card boots both.
    [[ -e $boot/overlays/bcm2712d0.dtbo ]] ||
        overlay_between "$trees"/bcm2712-{,d-}rpi-5-b.dtb "$boot/overlays/bcm2712d0.dtbo"
}
