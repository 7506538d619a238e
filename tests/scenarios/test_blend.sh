#!/bin/bash
# The blend mixes, parts and is stirred, and comes back as it was left.
# shellcheck source=tests/support/test.sh
. tests/support/test.sh

cat >"$scratch/script" <<SCRIPT
0 scene blend
1 knob 48
6 state
6 temperature 0.55
9 state
16 state
16 tap droplets
17 tap blend
18.2 state
19 tap hand
19.5 down 0 0.2 0.5
$(for i in {0..9}; do echo "20.$i move 0 0.$((25 + 4 * i)) 0.5"; done)
21 state
21 up 0
21 quench
23 state
SCRIPT
"$QUENCH" replay "$scratch/script" --rate 30 --set simulation.atoms=2400 | jq -s . >"$scratch/states"
expect_json "$scratch/states" '
    map(.caption) == ["mixed", "separating", "separated", "separated", "stirring", "remelting"] and
    .[0].like_fraction < 0.65 and .[2].like_fraction > 0.85 and .[3].like_fraction > 0.85'
