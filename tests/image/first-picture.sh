#!/bin/bash
# Usage: first-picture.sh FILE.img.gz   Run it under isolated.sh.
# Runs the x86-64 image's own program, libraries and fonts on this processor, with no emulation, in a
# 1080p window on lavapipe. Prints the time from its start until it tells systemd of its first frame.
source tests/image/card.sh
root=$scratch/root

flash "$1"
unsquashfs -quiet -no-progress -offset "$(partition 3 start)" -dest "$root" "$card"
mount --rbind /dev "$root/dev"
mount -t proc proc "$root/proc"
Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp >"$scratch/display" 2>/dev/null &
screen=$!
trap 'kill $screen; umount --lazy "$root"/{dev,proc} && rm -rf "$scratch"' EXIT
within 60 test -s "$scratch/display"

# time_start WHEN
time_start() {
    local notices line='' listener exhibit started
    rm -f "$root/run/notify"
    exec {notices}< <(exec socat -u "UNIX-RECV:$root/run/notify" -)
    listener=$!
    within 60 test -S "$root/run/notify"
    started=${EPOCHREALTIME/[.,]/}
    DISPLAY=:$(<"$scratch/display") NOTIFY_SOCKET=/run/notify XDG_CACHE_HOME=/var/cache/quench \
    STATE_DIRECTORY=/var/lib/quench RUNTIME_DIRECTORY=/run/quench \
        chroot "$root" quench run --set display.width=1920 --set display.height=1080 2>"$scratch/log" &
    exhibit=$!
    until [[ $line == *READ ]]; do
        read -r -d Y -t 60 -u "$notices" line || fail "no picture: $(cat "$scratch/log")"
    done
    echo "$1: $(((${EPOCHREALTIME/[.,]/} - started) / 1000)) ms"
    sleep 2
    kill $exhibit $listener
    wait $exhibit
}

time_start "first start, with no cache"
for _ in 1 2 3; do
    time_start "later start"
done
