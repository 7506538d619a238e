#!/bin/sh
# Usage: data.sh DEVICE FOLDER
# Repairs the data partition, or makes it anew if it is past repair, and gives the exhibit its state
# and cache folders there. If this fails, the exhibit runs without them.
set -u
device=$1 folder=$2
state=$folder/state repairs='' blank=no

# Always a whole check, since a card can damage a file system that was left clean. It takes a moment.
repaired() {
    for _ in 1 2 3; do
        said=$(e2fsck -f -y "$device" 2>&1)
        result=$?
        echo "$said"
        repairs=$repairs$said
        [ $result -ne 0 ] || return 0
        [ $result -lt 8 ] || return 1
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
    ! cmp -s -n 4M "$device" /dev/zero || blank=yes
    mkfs.ext4 -q -F -L quench-data -b 4096 -N 4096 -m 1 -E nodiscard,lazy_itable_init=0,lazy_journal_init=0 "$device"
}

# make_folder PATH
make_folder() {
    [ -d "$1" ] || rm -f "$1"
    mkdir -p "$1"
}

has_room() {
    [ "$(stat -f -c %a "$folder")" -ge 4096 ] && [ "$(stat -f -c %d "$folder")" -ge 512 ]
}

# Only the cache and scraps can fill it, and the exhibit can do without both. A cache that e2fsck
# set aside is told from the counts and the set-up by words that those always hold.
make_room() {
    has_room && return
    echo "The data partition is nearly full: emptying the cache"
    rm -rf "${folder:?}/cache" "$state"/scraps-*
    has_room || grep -rsLZ -e uptime_ms -e sessions -e 'Saved by Quench' --exclude=setup.ini \
        "$folder/lost+found" "$state/found" | xargs -0 rm -f
}

# Health shows the line until staff have seen it.
note_loss() {
    make_folder "$state" && echo "the card's data partition was damaged: $1" | tee -a "$state/losses.txt"
}

# The exhibit looks through what e2fsck set aside, and reports what it brings back from there.
hand_over() {
    set -- "$folder"/lost+found/*
    if [ -e "$1" ]; then
        make_folder "$state" && make_folder "$state/found" &&
            mv --backup=numbered "$@" "$state/found" && chmod -R u+rwX "$state/found"
    elif [ ! -d "$state" ] && [ $blank = no ]; then
        note_loss "the usage counts and the set-up are lost; restore a backup"
    fi
    case $repairs in *"'setup.ini'"*)
        [ -f "$state/setup.ini" ] || note_loss "the set-up is lost; make it again, or restore a backup"
        ;;
    esac
}

# give NAME PLACE
give() {
    make_folder "$folder/$1" && chown -R quench: "$folder/$1" && chmod 755 "$folder/$1" &&
        mount --bind "$folder/$1" "$2"
}

# A kernel that cannot mount it is no reason to wipe it.
modprobe ext4 || exit
{ repaired && mounted; } || { made_anew && mounted; } || exit
make_room
hand_over
give cache /var/cache/quench
give state /var/lib/quench
