#!/bin/bash
# `quench run` outside its opening hours, as status, the metrics and the report see it.
source tests/support/test.sh
source tests/support/within.sh
[[ -n ${DISPLAY:-} ]] || {
    xvfb-run -n 150 -a -s '-screen 0 320x240x24' "$0"
    exit
}
export STATE_DIRECTORY=$scratch/state RUNTIME_DIRECTORY=$scratch/run

cat >"$scratch/quench.ini" <<'INI'
display.width = 320
display.height = 180
simulation.engine = cpu
simulation.atoms = 300
attract.idle_seconds = 3600
hours.trust_clock = yes
hours.daily = closed
INI

field() {
    { "$QUENCH" status --json || true; } | jq -r "$1"
}

is_true() {
    [[ $(field "$1") == true ]]
}

[[ $("$QUENCH" status >/dev/null || echo $?) == 1 ]] || fail "status is content with no exhibit"
"$QUENCH" --config "$scratch/quench.ini" &
pid=$!
trap 'kill $pid 2>/dev/null || true; wait; rm -rf "$scratch"' EXIT
within 120 is_true '.mode == "closed" and .open == false and .status == "ok"'
"$QUENCH" status | grep -x 'OK: the exhibit is running' >/dev/null || fail "a closed exhibit is not healthy"
within 60 grep -sqx 'quench_open 0' "$RUNTIME_DIRECTORY/quench.prom"

steps=$(field .steps)
within 60 is_true ".uptime_seconds >= $(field .uptime_seconds) + 2"
is_true ".steps == $steps" || fail "the physics runs while the museum is closed"
window=$(xdotool search --pid "$pid")
[[ $(xwd -silent -id "$window" | convert xwd:- -format '%[max]' info:) == 0 ]] || fail "the picture is not black"

xdotool mousemove --window "$window" 100 90 click --repeat 4 --delay 30 4
within 60 is_true ".mode == \"visitor\" and .steps > $steps"

kill "$pid"
wait "$pid"
is_true '.findings[0].code == "not_running"' || fail "a stopped exhibit is not reported"
sessions=$("$QUENCH" report --config "$scratch/quench.ini" | awk -F, '$3 == "trusted" { n += $4 } END { print n }')
[[ $sessions == 1 ]] || fail "the session under way at the end was counted $sessions times"
