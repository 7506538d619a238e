#!/bin/bash
# Random knob, scene and ten-finger input for WILD_SECONDS in all: with each tool, then a mixture.
# `recoveries` stays 0 only if, in every frame, every atom was present and every number finite.
# shellcheck source=tests/support/test.sh
. tests/support/test.sh
seconds=$((${WILD_SECONDS:-24} / 4))
atoms=${WILD_SECONDS:+auto}

# wild_script SEED
wild_script() {
    local tick finger
    RANDOM=$1
    for ((tick = 0; tick < seconds * 100; tick++)); do
        printf '%d.%02d ' $((tick / 100)) $((tick % 100))
        finger=$((RANDOM % 10))
        case $((RANDOM % 100)) in
        # Bursts of switching, and between them time for a scene to be maltreated.
        0) if ((tick % 2000 < 1000)); then echo press; else echo wait; fi ;;
        1?) echo "knob $((RANDOM % 97 - 48))" ;;
        2? | 3?) printf 'down %d 0.%02d 0.%02d\n' $finger $((RANDOM % 100)) $((RANDOM % 80)) ;;
        4?) echo "up $finger" ;;
        50) echo quench ;;
        5[1-4]) echo state ;;
        5[5-7]) echo "tap ${tools[RANDOM % ${#tools[@]}]}" ;;
        58) echo "down $finger 0.88 0.2" ;; # on the magnifier, until it is dragged away
        59) echo "lid 0.$((RANDOM % 10))" ;;
        60) echo "down $finger 0.96 0.$((50 + RANDOM % 25))" ;; # on the lid's slider
        *) printf 'move %d 0.%02d 0.%02d\n' $finger $((RANDOM % 100)) $((RANDOM % 100)) ;;
        esac
    done
}

seed=0
for offered in flame ice hand "flame ice hand"; do
    read -ra tools <<<"$offered"
    wild_script $((seed += 1)) >"$scratch/script"
    "$QUENCH" replay "$scratch/script" --rate 30 --set "touch.tool=${tools[0]}" \
        --set "simulation.atoms=${atoms:-2400}" >>"$scratch/states"
done
# The mixtures and water have a run each to themselves.
for scene in blend salt water; do
    wild_script $((seed += 1)) >"$scratch/script"
    "$QUENCH" replay "$scratch/script" --rate 30 --set "exhibit.scenes=$scene" \
        --set "simulation.atoms=${atoms:-1200}" >>"$scratch/states"
done
jq -s '{states: length, modes: map(.mode) | unique, scenes: map(.scene) | unique | length,
    recoveries: map(.recoveries) | max, hottest: map(.temperature) | max,
    fingers: map(.fingers) | max, tools: map(.tool) | unique | length}' -c "$scratch/states" | tee "$scratch/summary"
expect_json "$scratch/summary" \
    '.modes == ["visitor"] and .scenes == 6 and .recoveries == 0 and .hottest < 5 and .fingers >= 8 and
    .tools == 3'
