#!/bin/bash
# `quench replay` as people use it.
# shellcheck source=tests/support/test.sh
. tests/support/test.sh
cd "$scratch"

# replay TEXT OPTION...
replay() {
    printf '%b' "$1" >script
    "$QUENCH" replay script --size 800x480 --set simulation.atoms=800 "${@:2}"
}

differ() {
    ! cmp -s "$1" "$2" || fail "$1 and $2 are the same"
}

replay '0 state\n0 scene jar\n0.1 knob 12\n0.2 down 0 0.40 0.75\n0.25 move 0 0.60 0.75\n0.3 up 0
0.35 press\n1 state\n1 shot melted.png\n1 size 480x800\n2 shot tall/one' --out new/folder | jq -s . >states
expect_json states '.[0] | .mode == "attract" and .scene == "crystals" and .language == "en"'
expect_json states '.[1] | .time == 1 and .mode == "visitor" and .scene == "blend"'
expect_json states '["time", "mode", "scene", "language", "atoms", "target_temperature",
    "temperature", "phase", "crystalline_fraction", "grains", "recoveries"] - (.[1] | keys) == []'
[[ $(identify -format %wx%h, new/folder/melted.png new/folder/tall/one.png) == 800x480,480x800, ]] ||
    fail "the shots have the wrong sizes"

# Looking changes nothing, and a shot is the same whichever frames were drawn before it.
replay '0.1 knob 9\n0.5 shot alone\n0.5 state' >alone
replay '0 shot first\n0.1 knob 9\n0.1 state\n0.21 shot early\n0.5 shot among\n0.5 state' | tail -n 1 >among
cmp alone among
cmp alone.png among.png
replay '0.1 knob 9\n0.5 state' --seed 2 >reseeded
differ alone reseeded

# Each kind of input shows in the very next frame, 1/60 s later.
replay '0 knob 9\n1.017 shot idle'
for input in 'knob 1' press 'down 0 0.5 0.5' quench; do
    replay "0 knob 9\n1 $input\n1.017 shot next"
    differ idle.png next.png
done

# A place in a script is a place in the shot, however the picture is turned. The badge on the
# ring moves the middle of what changes by 5 pixels.
for rotation in 0 90 180 270; do
    replay '0 knob 9\n0.3 shot before\n0.3 down 0 0.52 0.35\n0.3 shot after' \
        --set display.rotation=$rotation
    convert before.png after.png -compose difference -composite -threshold 0 \
        -format '%@' info: | tr x+ '  ' | jq -s . >changed
    expect_json changed '(.[2] + .[0] / 2 - 416 | fabs) < 7 and (.[3] + .[1] / 2 - 168 | fabs) < 7'
done

# A device's own reports pass through the settings that the set-up learns, and a script's do not.
replay '0 knob 8\n0 state\n0 knob 16 raw\n0 state' --set knob.reverse=yes --set knob.steps_per_turn=48 |
    jq -s 'map(.target_temperature)' >targets
expect_json targets '.[0] > 0.3 and .[1] == 0.05'
replay '0 down 0 0.5 0.05\n0 state\n0 up 0\n0 down 0 0.5 0.05 raw\n0 state' \
    --set 'touch.calibration=1 0 0 0 -1 1' | jq -s 'map(.fingers)' >fingers
expect_json fingers '. == [1, 0]'

replay '0 clock 2027-03-01T20:00\n1 state\n1 shot night\n9 state\n9 knob 2\n10 state' \
    --set hours.daily=9:00-17:00 | jq -s . >states
expect_json states 'map(.mode) == ["closed", "closed", "visitor"]'
expect_json states '.[0].steps == .[1].steps and .[2].steps > .[1].steps'
[[ $(convert night.png -format '%[fx:maxima]' info:) == 0 ]] || fail "a closed screen is not black"

# Ghost taps after closing: it falls asleep, and Health names the touch screen.
replay "0 clock 2027-03-01T20:00\n$(seq 0 4 1560 | sed 's/.*/& down 0 0.2 0.2\n& up 0\n& down 0 0.6 0.2\n& up 0/')
1561 state" --set hours.daily=9:00-17:00 --set simulation.atoms=200 --set scene.crystals.pace=0.1 \
    --rate 5 --state night >state
expect_json state '.mode == "closed"'
expect_json night/health.json '.findings[] | select(.code == "runaway_control") | .message | test("touch screen")'

replay '0 scene jar\n0 knob 48\n0.5 state' --set simulation.engine=gpu >state
expect_json state '.engine == "gpu" and .recoveries == 0 and .temperature > 0.17'

expect_failure 1 'script: line 2: expected crystals, jar, droplets' replay '0 state\n1 scene jam'
[[ ! -s stdout ]] || fail "a script with a mistake was begun"
expect_failure 1 'lies outside' replay '0 shot ../out.png' --out new
expect_failure 1 'cannot make the folder' replay '0 shot a.png' --out script/below
expect_failure 1 'No such file' "$QUENCH" replay missing
expect_failure 1 'Is a directory' "$QUENCH" replay .
truncate -s 33M huge
expect_failure 1 'larger than 32 MiB' "$QUENCH" replay huge
seq 1000001 | sed 's/.*/0 up 0/' >long
expect_failure 1 'line 1000001: there are more than a million events' "$QUENCH" replay long
expect_failure 2 'needs SCRIPT' "$QUENCH" replay
expect_failure 2 '--size' replay '0 state' --size 99999x1
expect_failure 2 '--rate' replay '0 state' --rate 0
