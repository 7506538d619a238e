#!/bin/bash
# Does for the set-up what needs root. It runs for one connection to quench-stick.socket, and
# answers each line with "ok", perhaps followed by a word, or with a sentence for staff:
#   read | write    mounts the stick, and names its folder
#   save FOLDER     copies the card's settings files and the log into that folder of the stick
#   restore FOLDER  copies the settings files from there to the card
#   eject           unmounts the stick, as the end of the connection does too
set -uo pipefail
stick=/media/stick card=/etc/quench
reply=

refuse() {
    reply=$1
    return 1
}

# Prints the device and the kind of each FAT or exFAT file system on USB, other than the image's own.
sticks() {
    local disk own
    own=$(lsblk --noheadings --output PKNAME /dev/quench-settings)
    for disk in $(lsblk --noheadings --nodeps --raw --output NAME,TRAN | sed -n 's/ usb$//p'); do
        # A Mac puts an EFI partition first on the sticks that it formats.
        [[ $disk == "$own" ]] || lsblk --noheadings --raw --output PATH,FSTYPE,PARTTYPE "/dev/$disk" |
            grep -v c12a7328-f81f-11d2 | grep -m 1 -oE '^\S+ (vfat|exfat)'
    done
}

mount_stick() {
    local found
    udevadm settle --timeout=10
    mapfile -t found < <(sticks)
    ((${#found[@]} > 0)) || refuse "No stick found. It must be formatted as FAT32 or exFAT." || return
    ((${#found[@]} == 1)) || refuse "There are ${#found[@]} sticks. Leave only one plugged in." || return
    mount -t "${found[0]#* }" "--$1" -o nosuid,nodev,noexec,uid=quench,gid=quench \
        "${found[0]% *}" $stick || refuse "The stick cannot be opened. Is it locked?" || return
    reply="ok $stick"
}

# copy_settings FROM TO: only what a museum puts on the card, so that no stick can change how it boots.
# Each file is whole on the disk before it takes the old one's place.
copy_settings() {
    local file
    while IFS= read -r -d '' file; do
        cmp -s "$1/$file" "$2/$file" && continue
        mkdir -p "$(dirname "$2/$file")" && cp "$1/$file" "$2/$file.new" && sync -f "$2/$file.new" &&
            mv "$2/$file.new" "$2/$file" && sync -f "$2/$file" && continue
        rm -f "$2/$file.new"
        return 1
    done < <(find "$1" -name '[.$]*' -prune -o -type f -iregex '.*\.\(ini\|png\|po\)' -printf '%P\0')
}

is_on_stick() {
    [[ $(realpath -e -- "$1") == "$stick"/* ]] || refuse "That backup is gone."
}

save() {
    is_on_stick "$1" || return
    copy_settings $card "$1/card" && cp /etc/quench-image "$1/version.txt" &&
        journalctl --no-hostname --output short-iso >"$1/log.txt" && return
    refuse "The stick is full, or was pulled out."
}

restore() {
    is_on_stick "$1" || return
    mount -o remount,rw $card && copy_settings "$1/card" $card
    local status=$?
    mount -o remount,ro $card
    ((status == 0)) || refuse "The settings could not be written to the card." || return
    systemctl restart --no-block quench-network.service
    # Staff may have left the set-up meanwhile.
    systemctl reload quench.service
}

eject() {
    mountpoint -q $stick || return 0
    sync -f $stick || refuse "The stick is full, or was pulled out."
    umount $stick || umount --lazy $stick
}

# A second connection waits for the first one's end.
exec {lock}</media
flock $lock
trap eject EXIT
while read -r request folder; do
    reply=ok
    case $request in
    read) mount_stick read-only ;;
    write) mount_stick read-write ;;
    save) save "$folder" ;;
    restore) restore "$folder" ;;
    eject) eject ;;
    *) refuse "Unknown request" ;;
    esac </dev/null >&2
    echo "$reply"
done
