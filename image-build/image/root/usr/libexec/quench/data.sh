#!/bin/sh
# Usage: data.sh DEVICE FOLDER
# Repairs the data partition, or makes it anew if it is past repair, and gives the exhibit its state
# and cache folders there. If this fails, the exhibit runs without them.
set -u
device=$1 folder=$2

# Always a whole check, since a card can damage a file system that was left clean. It takes a moment.
repaired() {
    for _ in 1 2 3; do
        e2fsck -f -y "$device" && return
        [ $? -lt 8 ] || return
    done
    return 1
}

# With lazytime the card is not written for a time stamp alone.
mounted() {
    mount -t ext4 -o noatime,lazytime,nosuid,nodev,noexec,errors=remount-ro "$device" "$folder"
}

# Inode tables are written now, so that none is left for the kernel to finish.
made_anew() {
    echo "The data partition is blank or past repair: making it anew"
    mkfs.ext4 -q -F -L quench-data -b 4096 -N 4096 -m 1 -E nodiscard,lazy_itable_init=0,lazy_journal_init=0 "$device"
}

# Only the cache and scraps can fill it, and the exhibit can do without both.
make_room() {
    [ "$(stat -f -c %a "$folder")" -ge 4096 ] && [ "$(stat -f -c %d "$folder")" -ge 512 ] && return
    echo "The data partition is nearly full: emptying the cache"
    rm -rf "${folder:?}/cache" "$folder"/lost+found/*
}

# give NAME PLACE
give() {
    [ -d "$folder/$1" ] || rm -f "$folder/$1"
    mkdir -p "$folder/$1" && chown -R quench: "$folder/$1" && chmod 755 "$folder/$1" &&
        mount --bind "$folder/$1" "$2"
}

# A kernel that cannot mount it is no reason to wipe it.
modprobe ext4 || exit
{ repaired && mounted; } || { made_anew && mounted; } || exit
make_room
give cache /var/cache/quench
give state /var/lib/quench
