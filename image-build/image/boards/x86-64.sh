# shellcheck shell=bash disable=SC2034,SC2154 # the recipe reads these, and sets $parts and $boot
# A PC with UEFI and Intel or AMD graphics.
architecture=amd64
kernel_package=linux-image-amd64
board_packages=(systemd-boot-efi firmware-intel-graphics firmware-amd-graphics firmware-realtek)
disk_modules=(ahci sd_mod nvme sdhci_pci sdhci_acpi mmc_block virtio_pci virtio_blk)
usb_disk_modules=(xhci_pci ehci_pci usb_storage uas)

# install_boot_loader KERNEL_OPTIONS
install_boot_loader() {
    install -D "$parts/usr/lib/systemd/boot/efi/systemd-bootx64.efi" "$boot/EFI/BOOT/BOOTX64.EFI"
    mkdir -p "$boot/loader/entries"
    printf '%s\n' 'timeout menu-disabled' 'editor no' 'auto-entries no' 'auto-firmware no' \
        >"$boot/loader/loader.conf"
    printf '%s\n' 'title Quench' 'linux /system/vmlinuz' 'initrd /system/initrd.img' "options $1" \
        >"$boot/loader/entries/quench.conf"
}
