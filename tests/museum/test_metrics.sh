#!/bin/bash
# Health through Debian's node exporter, on loopback, and the alert rules through promtool.
# shellcheck source=tests/support/test.sh
source tests/support/test.sh

tools=$(dirname "$QUENCH")/prometheus
tests/museum/unpack-prometheus.sh "$tools"
PATH=$tools/usr/bin:$PATH
promtool test rules tests/museum/alerts-test.yml >"$scratch/rules.log" 2>&1 || fail "$(cat "$scratch/rules.log")"

cat >"$scratch/quench.ini" <<'INI'
[exhibit]
title = Mélange "A" \ {b="c"}
misspelt = 1
[simulation]
engine = cpu
atoms = 300
INI
printf '0 clock 2027-03-02T12:00\n1 knob 5\n2 knob 5\n3 state\n' >"$scratch/script"
"$QUENCH" replay "$scratch/script" --config "$scratch/quench.ini" --size 320x180 --rate 10 \
    --state "$scratch/state" >"$scratch/state.json"
promtool check metrics <"$scratch/state/quench.prom"

status=0
"$QUENCH" status --state "$scratch/state" --json --nagios >"$scratch/health.json" || status=$?
[[ $status -eq 2 ]] || fail "a stopped exhibit gave the status $status"
expect_json "$scratch/health.json" '[.findings[].code] == ["not_running", "settings"]
    and .settings_problems[0].line == 3 and .sessions == 1 and .engine == "cpu"'

: >"$scratch/exporter.log"
prometheus-node-exporter --web.listen-address=127.0.0.1:0 --collector.disable-defaults \
    --collector.textfile --collector.textfile.directory="$scratch/state" 2>"$scratch/exporter.log" &
exporter=$!
trap 'kill "$exporter"; rm -rf "$scratch"' EXIT
address=
for _ in $(seq 600); do
    address=$(sed -n 's/.*Listening on.*address=\(127.0.0.1:[1-9][0-9]*\).*/\1/p' "$scratch/exporter.log")
    [[ -z $address ]] || break
    sleep 0.1
done
[[ -n $address ]] || fail "the exporter did not start: $(cat "$scratch/exporter.log")"
curl --silent --show-error --fail --noproxy '*' "http://$address/metrics" >"$scratch/scraped"

for line in 'node_textfile_scrape_error 0' 'quench_up 0' 'quench_sessions_total 1' \
    "quench_atoms $(jq .atoms "$scratch/state.json")" 'quench_frames_per_second 10' \
    'quench_finding{code="settings",severity="warning"} 1' \
    'quench_finding{code="hot",severity="warning"} 0'; do
    grep -qxF "$line" "$scratch/scraped" || fail "no '$line' in $(grep quench "$scratch/scraped")"
done
grep -qF 'title="Mélange \"A\" \\ {b=\"c\"}"' "$scratch/scraped" || fail "the title did not stay text"
while read -r name; do
    grep -q "^${name}[ {]" "$scratch/scraped" || fail "the alert rules use $name, which is not exported"
done < <(grep -o 'quench_[a-z_]*' config/quench-alerts.yml)
