#!/bin/bash
# Water in quench simulate and quench bench, and its files in ASE.
source tests/support/test.sh

water() {
    "$QUENCH" simulate --model water "$@"
}

water --block 200 --box 30x30 --walls --gravity 0.004 --temperature 0.1 --dt 0.025 --steps 400 \
    --save "$scratch/ice.xyz" >"$scratch/out.json"
expect_json "$scratch/out.json" '.engine == "cpu" and .crystalline_fraction > 0.6'
water --load "$scratch/ice.xyz" --steps 0 --save "$scratch/again.xyz" >/dev/null

# ASE reads both, and what it writes is read back.
same='import sys, ase.io, numpy
a, b = (ase.io.read(name) for name in sys.argv[1:3])
assert len(a) == 200 and set(a.symbols) == {"O"}
for name in "positions", "angle", "torque", "spin":
    assert a.arrays[name].std() > 0.1 and numpy.allclose(a.arrays[name], b.arrays[name], atol=1e-3)
ase.io.write(sys.argv[3], a)'
/usr/bin/python3 -c "$same" "$scratch"/{ice,again,ase}.xyz
water --load "$scratch/ase.xyz" --steps 0 --save "$scratch/again.xyz" >/dev/null
/usr/bin/python3 -c "$same" "$scratch"/{ice,again,ase}.xyz

expect_failure 0 "need --model water" "$QUENCH" simulate --load "$scratch/ice.xyz" --steps 0 \
    --engine cpu
expect_failure 1 "only on the CPU engine" water --engine gpu --gas 10
expect_failure 1 "does not fit" water --block 200 --box 10x10

"$QUENCH" bench --model water --seconds 0.1 --size 320x240 --json --plot "$scratch/plot.png" \
    >"$scratch/out.json"
expect_json "$scratch/out.json" '[.methods[] | .engine == "cpu" and .force_error < 1e-3] == [true]'
