#!/bin/bash
# Usage: hour.sh QUENCH MINUTES SAMPLES_FILE [OPTION...]
# Runs the real loop in a window with random visitors, and fails if anything creeps.
source tests/support/test.sh
[[ -n ${SOAK_HAS_DISPLAY:-} ]] || {
    SOAK_HAS_DISPLAY=1 xvfb-run -a -s '-screen 0 1920x1080x24' "$0" "$@"
    exit
}
quench=$1 minutes=$2 samples=$3
shift 3
export STATE_DIRECTORY=$scratch RUNTIME_DIRECTORY=$scratch
RANDOM=1

"$quench" run --config /dev/null --set attract.idle_seconds=10 --set simulation.atoms=19376 \
    --set 'exhibit.languages=en, es, uk, ar, zh' "$@" &
pid=$!
trap 'kill $pid 2>/dev/null; wait; rm -rf "$scratch"' EXIT
window=$(timeout 60 xdotool search --sync --pid "$pid")
eval "$(xdotool getwindowgeometry --shell "$window")"

point() {
    xdotool mousemove --window "$window" $((RANDOM % WIDTH)) $((RANDOM % HEIGHT))
}

# Turns, drags and taps anywhere, the buttons included.
act() {
    point
    case $((RANDOM % 8)) in
    0 | 1) xdotool click --repeat $((1 + RANDOM % 40)) --delay 20 $((4 + RANDOM % 2)) ;;
    2) xdotool mousedown 1 sleep 0.5 && point && xdotool sleep 0.5 mouseup 1 ;;
    3) xdotool key Return ;;
    *) xdotool click 1 ;;
    esac
}

megabytes() {
    awk -v field="$1:" '$1 == field { print $2 / 1024 }' "/proc/$pid/status"
}

# Creep is judged by the process's own pages, since the kernel drops and reloads libraries' pages.
sample() {
    kill -0 "$pid" || fail "the exhibit ended after $SECONDS s"
    { "$quench" status --json || true; } | jq -c --argjson second "$SECONDS" \
        --argjson megabytes "$(megabytes RssAnon)" --argjson peak "$(megabytes VmHWM)" \
        --argjson descriptors "$(find "/proc/$pid/fd" -mindepth 1 | wc -l)" \
        '{$second, $megabytes, $peak, $descriptors, frame_rate, pace, scene, steps, sessions, recoveries}'
}

while ((SECONDS < minutes * 60)); do
    for _ in {1..4}; do
        until=$((SECONDS + 5))
        while ((SECONDS < until)); do act && sleep 0.3; done
        sample
    done
    for _ in {1..4}; do
        sleep 5
        sample
    done
done >"$samples"

# The first third fills the caches. Memory is judged near its peak, which the largest scene sets.
# Speed is judged in that scene too, the only one that keeps a computer busy, and by the best fifth
# of the samples, since other work on the computer slows some of the rest.
jq -s 'def rank(f; share): map(f) | sort | .[length * share | floor];
    def crystals: [range(1; length) as $i | .[$i - 1:$i + 1] | select(all(.scene == "crystals"))[1]];
    def figures: {megabytes: rank(.megabytes; 0.9), descriptors: rank(.descriptors; 0.5)} +
        (crystals | {frame_ms: (1000 / rank(.frame_rate; 0.8)), pace: rank(.pace; 0.8)});
    (length / 3 | floor) as $third | {minutes: (last.second / 60 | floor),
    middle: (.[$third:2 * $third] | figures), end: (.[2 * $third:] | figures),
    peak_megabytes: last.peak, steps: last.steps, sessions: last.sessions,
    recoveries: last.recoveries}' "$samples" | tee "$scratch/summary"
expect_json "$scratch/summary" '.sessions > 0 and .recoveries == 0 and .peak_megabytes < 250'
expect_json "$scratch/summary" '.end.megabytes < .middle.megabytes + 3'
expect_json "$scratch/summary" '.end.descriptors == .middle.descriptors'
expect_json "$scratch/summary" '.end.frame_ms < 1.2 * .middle.frame_ms and .end.pace > 0.8 * .middle.pace'
