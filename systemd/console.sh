#!/bin/sh
# Usage: console.sh lock|unlock   quench-console.service runs it as root.
# Locking fails, and changes nothing, while a desktop is on the screen.
set -u
mute=$(dirname "$0")/mute-console
sysrq=/proc/sys/kernel/sysrq
cd "$RUNTIME_DIRECTORY" || exit

if [ "$1" = lock ]; then
    terminal=/dev/$(cat /sys/class/tty/tty0/active)
    "$mute" on "$terminal" || exit 1
    echo "$terminal" >terminal
    [ ! -e $sysrq ] || { cat $sysrq >old-sysrq && echo 0 >$sysrq; }
    exit 0
fi

[ -e terminal ] || exit 0
"$mute" off "$(cat terminal)"
[ ! -s old-sysrq ] || cat old-sysrq >$sysrq
rm terminal
udevadm trigger --subsystem-match=input --sysname-match='event*'
