#!/bin/bash
# Usage: first-run.sh BUILD   Shows the exhibit, or with no display writes pictures of a tour.
set -euo pipefail
build=$1

has_display() {
    [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]] && return
    for card in /dev/dri/card*; do
        [[ -w $card ]] && grep -qsx connected /sys/class/drm/"${card##*/}"-*/status && return
    done
    return 1
}

if has_display; then
    exec "$build/quench" run
fi
echo "There is no display, so here is a short tour in pictures."
"$build/quench" replay "$(dirname "$0")/tour.txt" --rate 30 --out "$build/tour"
echo "The pictures are in $(realpath "$build/tour"):"
ls "$build/tour"
