#!/bin/sh
# The initrd's /init: finds the disk that this image was written to, and starts its root.
# If this ends, the kernel panics and reboots.
set -eu
/bin/busybox --install -s /bin
mount -t devtmpfs dev /dev
mount -t proc proc /proc
mount -t sysfs sys /sys

load() {
    while read -r module; do
        insmod "/modules/$module" || true
    done <"/modules/$1"
}

# The kernel's command line has root=PARTUUID=SIGNATURE-PARTITION.
root=$(sed 's/.*root=PARTUUID=\([^ ]*\).*/\1/' /proc/cmdline)

# find_disk TENTHS: sets $disk to the name of its partitions, less their number.
find_disk() {
    for _ in $(seq "$1"); do
        for partition in /sys/block/*/*"${root#*-0}"/partition; do
            [ -e "$partition" ] || continue
            whole=${partition#/sys/block/}
            if [ "$(od -A n -t x4 -j 440 -N 4 "/dev/${whole%%/*}")" = " ${root%-*}" ]; then
                disk=$(basename "${partition%?/partition}")
                return
            fi
        done
        sleep 0.1
    done
    return 1
}

# USB comes second, so that no stick can stand in for a disk that is built in.
load disk
find_disk 30 || { load usb-disk && find_disk 300; }

ln -s "${disk}1" /dev/quench-settings
ln -s "${disk}2" /dev/quench-data
mount -t squashfs -o ro "/dev/$disk${root#*-0}" /root
umount /proc /sys
mount --move /dev /root/dev
exec switch_root /root /sbin/init
