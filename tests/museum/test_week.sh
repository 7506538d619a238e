#!/bin/bash
# A replayed week of visitors, against a report that week.awk derives from its own plan.
# shellcheck source=tests/support/test.sh
source tests/support/test.sh

awk -v out="$scratch" -f tests/museum/week.awk
cat >"$scratch/quench.ini" <<'INI'
[exhibit]
languages = en, es, de
[attract]
idle_seconds = 2
challenge_seconds = 2
[simulation]
engine = cpu
atoms = 400
[scene.jar]
pace = 1
[scene.droplets]
atoms = 200
pace = 0.1
[hours]
time_zone = America/Chicago
tue-sun = 9am-9pm
INI
"$QUENCH" replay "$scratch/script" --config "$scratch/quench.ini" --size 640x360 --rate 5 \
    --state "$scratch/state" | jq -s . >"$scratch/nights.json"
expect_json "$scratch/nights.json" 'length == 6 and all(.mode == "closed")'

"$QUENCH" report --state "$scratch/state" >"$scratch/usage.csv"
diff "$scratch/expected.csv" "$scratch/usage.csv" || fail "the CSV differs from the plan"

"$QUENCH" report --state "$scratch/state" --html |
    sed 's/<[^>]*>/ /g; s/  */ /g; s/^ //; s/ $//; s/ They are in.*//' >"$scratch/page.txt"
if grep -vxFf "$scratch/page.txt" "$scratch/expected.txt"; then
    fail "the page lacks the lines above: $(cat "$scratch/page.txt")"
fi
