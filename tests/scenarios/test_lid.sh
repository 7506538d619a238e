#!/bin/bash
# What the jar's lid does to each state of matter, and how visitors move it.
# shellcheck source=tests/support/test.sh
. tests/support/test.sh

# play SECONDS ARGUMENT...: replays standard input, with a `state` four times a second.
play() {
    { cat && LC_ALL=C seq -f '%g state' 0.25 0.25 "$1"; } | LC_ALL=C sort -s -n |
        "$QUENCH" replay - --rate 20 --set exhibit.scene=jar --set scene.jar.atoms=1200 "${@:2}" |
        jq -sc . >"$scratch/states"
    expect 'all(.recoveries == 0)'
}

expect() {
    local filter
    for filter; do
        # shellcheck disable=SC2016 # the dollars are jq's
        expect_json "$scratch/states" 'def at($t): map(select(.time >= $t - 0.01))[0];
            def during($from; $to): map(select(.time >= $from and .time <= $to));'"$filter"
    done
}

play 33 <<'SCRIPT'
0  lid 0
4  lid 1
4  temperature 0.55
13 lid 0
18 lid 1
20 temperature 1
25 lid 0
31 lid 1
SCRIPT
# A block stops it, and stays one crystal.
expect 'at(4) | .lid > 0.45 and .lid < 0.65 and .caption == "solid-resists" and .grains == 1' \
    'during(0; 4) | all(.phase == "solid" and .temperature < 0.2 and .pressure < 0.2)'
expect 'at(13).phase != "liquid" and at(18).phase == "liquid" and at(18).pressure > 2 * at(13).pressure' \
    'during(13; 18) | any(.caption == "squeeze-condenses")' 'during(18; 20) | any(.caption == "lift-boils")'
expect 'during(25; 31) | all(.phase == "gas") and any(.caption == "squeeze-warms" and .temperature > 1.15)' \
    'during(28; 31) | any(.caption == "too-hot" and .lid < 0.55)' 'during(31; 33) | any(.caption == "lift-cools")' \
    'all(.lid > 0.38 and .pressure < 1.6)'

# Dragged by itself and by its slider, kept over a change of scene, and raised once nobody is there.
play 13 --set attract.idle_seconds=4 <<'SCRIPT'
0   down 0 0.5 0.02
0.2 move 0 0.5 0.17
0.5 up 0
2   tap droplets
3   tap jar
5   down 0 0.955 0.74
5.2 up 0
SCRIPT
expect 'at(2) | .lid > 0.75 and .lid < 0.85 and .fingers == 0' 'at(3) | .scene == "droplets" and .lid == null' \
    '(at(3.5).lid - at(2).lid | fabs) < 0.01' 'at(8).lid < 0.6' 'at(13) | .mode == "attract" and .lid > 0.99'

# Hands throw the block at it from below.
for ((beat = 0; beat < 6; beat++)); do
    echo "$beat lid 0"
    for finger in 0 1 2 3 4; do
        echo "$beat down $finger 0.$((34 + 8 * finger)) 0.7"
        echo "$beat.1 move $finger 0.5 0.05"
    done
done >"$scratch/script"
play 7 --set touch.tool=hand <"$scratch/script"
expect 'any(.fingers == 5) and all(.temperature < 0.6)' 'at(7).lid > (map(.lid) | min)'
