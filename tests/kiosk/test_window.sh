#!/bin/bash
# `quench run` in a window: the picture, the stand-ins for knob and finger, resizing, and signals.
source tests/support/test.sh
source tests/support/within.sh
[[ -n ${DISPLAY:-} ]] || {
    xvfb-run -a -s '-screen 0 1024x768x24' "$0"
    exit
}
export STATE_DIRECTORY=$scratch RUNTIME_DIRECTORY=$scratch

settings() {
    printf '%s\n' '[display]' 'width = 480' 'height = 270' '[simulation]' 'atoms = 600' \
        'engine = gpu' '[knob]' 'detents = 10' '[attract]' 'idle_seconds = 3600' \
        '[scene.crystals]' 'min_temperature = 0.1' 'max_temperature = 1.1' 'focus_width = 100' "$@" >"$scratch/quench.ini"
}

holds() {
    kill -0 "$pid" || fail "the exhibit ended"
    { "$QUENCH" status --json || true; } | jq -e "$1" >/dev/null
}

stands_at() {
    holds "(.target_temperature - $1 | fabs) < 0.001"
}

# A window that is drawn only in part has the X server's black in its far corner.
fills() {
    xwd -silent -id "$window" | convert xwd:- "$scratch/window.png"
    [[ $(identify -format %wx%h "$scratch/window.png") == "$1" ]] &&
        [[ $(convert "$scratch/window.png" -format %k info:) -gt 500 ]] &&
        [[ $(convert "$scratch/window.png" -gravity southeast -crop 20x20+0+0 -format '%[max]' info:) != 0 ]]
}

settings
"$QUENCH" --config "$scratch/quench.ini" &
pid=$!
trap 'kill $pid 2>/dev/null; wait; rm -rf "$scratch"' EXIT
within 120 holds '.mode == "attract" and .steps > 0 and .display == "a window"'
window=$(xdotool search --pid "$pid")
within 60 fills 480x270

xdotool mousemove --window "$window" 200 130 windowfocus "$window" click 1
within 60 holds '.mode == "visitor"'
xdotool click --repeat 12 --delay 5 5
within 60 stands_at 0.1
xdotool click --repeat 3 --delay 5 4 key Up Right Escape
within 60 stands_at 0.6
xdotool key Left Down
within 60 stands_at 0.4

xdotool windowmove "$window" 0 0
for size in 300x500 161x120 900x200 640x360; do
    xdotool windowsize "$window" "${size%x*}" "${size#*x}"
    within 60 fills "$size"
done
for width in {400..500..4}; do
    xdotool windowsize "$window" "$width" 300
done
within 60 fills 500x300

xdotool mousemove --window "$window" 50 50 key F1 Return
within 60 grep -sqx 'display.rotation = 90' "$scratch/setup.ini"
within 60 holds '.mode == "setup"'
xdotool key Escape

settings '[exhibit]' 'languages = es'
kill -HUP "$pid"
within 60 holds '.language == "es" and .mode != "setup"'
settings '[exhibit]' 'languages = en' 'sceen = jar'
kill -HUP "$pid"
within 60 holds '.language == "es" and .settings_problems[0].line == 17 and .recoveries == 0'

kill -TERM "$pid"
wait "$pid" || fail "it exited with $?"
trap 'rm -rf "$scratch"' EXIT

expect_failure 2 rotation "$QUENCH" run --config /dev/null --set display.rotation=45
DISPLAY='' expect_failure 1 'cannot open a window' "$QUENCH" run --config /dev/null \
    --set display.output=window
