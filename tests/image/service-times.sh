#!/bin/bash
# Usage: service-times.sh FILE.img.gz   As root.
# Boots the x86-64 image's root as a container, so that its systemd, unit, program and libraries run
# on this processor with no emulation. The screen is a 1080p window, and the GPU is lavapipe.
source tests/image/card.sh
root=$scratch/root

flash "$1"
unsquashfs -quiet -no-progress -offset "$(partition 3 start)" -dest "$root" "$card"
Xvfb -displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -fbdir "$scratch" >"$scratch/display" 2>/dev/null &
trap 'jobs -p | xargs -r kill; wait; rm -rf "$scratch"' EXIT
within 60 test -s "$scratch/display"
socket=/tmp/.X11-unix/X$(<"$scratch/display")

printf '%s\n' '[display]' 'width = 1920' 'height = 1080' >"$root/etc/quench/quench.ini"
printf '%s\n' '[Service]' "Environment=DISPLAY=:${socket##*X}" "BindPaths=/run/screen:$socket" \
    >"$root/etc/systemd/system/quench.service.d/window.conf"
ln -sf /dev/null "$root/etc/systemd/system/quench-card.service"
SYSTEMD_NSPAWN_UNIFIED_HIERARCHY=1 systemd-nspawn --quiet --register=no --keep-unit --private-network \
    --console=pipe --link-journal=no --bind "$socket:/run/screen" --directory "$root" \
    --boot systemd.unit=basic.target >"$scratch/console" 2>&1 &
container=$!

inside() {
    nsenter --all --target "$(pgrep -P $container)" "$@"
}

property() {
    inside systemctl show -P "$1" quench
}

# The service is active from its first frame with moving atoms.
restarted_since() {
    [[ $(property MainPID) != "$1" && $(property ActiveState) == active ]]
}

# report WHAT LIMIT: the last wait.
report() {
    echo "$1: $took s (limit $2 s)"
}

expect_atoms() {
    sleep 2
    shows_atoms "xwd:$scratch/Xvfb_screen0" || fail "there is no picture"
}

within 60 inside systemctl -q is-active basic.target 2>/dev/null
for when in "with no cache" later; do
    within 60 inside systemctl start quench
    report "first picture, $when" 3
    expect_atoms
    within 60 inside systemctl stop quench
    report "stopping" 1
done

inside systemctl start quench
for fault in KILL:5 ABRT:5 STOP:15; do
    pid=$(property MainPID)
    inside bash -c "kill -${fault%:*} $pid"
    within 60 restarted_since "$pid"
    report "picture after SIG${fault%:*}" "${fault#*:}"
    expect_atoms
done
