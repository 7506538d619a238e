#!/bin/bash
# quench bench. Its figures depend on the computer, so only their shape is checked.
source tests/support/test.sh

"$QUENCH" bench --seconds 0.1 --size 320x240 --json --plot "$scratch/plot.png" >"$scratch/out.json"
expect_json "$scratch/out.json" '[.methods[] | .engine + " " + .method] ==
    ["cpu neighbours", "gpu neighbours", "gpu cells", "gpu tiled", "gpu all-pairs"]'
expect_json "$scratch/out.json" 'all(.methods[]; .force_error > 0 and .force_error < 1e-3 and
    .times[0].atoms == 1024 and .times[0].us_per_step > 0) and .full_pace.width == 320'
[[ $(identify -format %k "$scratch/plot.png") -gt 100 ]] || fail "the plot is blank"

"$QUENCH" bench --seconds 0.1 --size 320x240 | tail -n 1 | grep -q 'full pace' ||
    fail "the table does not end with the verdict"
expect_failure 2 "the range is 10 to 240" "$QUENCH" bench --rate 0
