#!/bin/bash
# quench simulate, as people call it.
source tests/support/test.sh
liquid=tests/physics/reference/liquid.xyz
out=$scratch/out.json

simulate() {
    "$QUENCH" simulate --engine cpu "$@" >"$out"
}
refused() {
    expect_failure "$1" "$2" "$QUENCH" simulate --engine cpu "${@:3}"
}

simulate --load $liquid --steps 0 --engine gpu --save "$scratch/saved.xyz"
expect_json "$out" '.atoms == 720 and .steps == 0 and .engine == "gpu" and
    (.potential_energy + 1.631112 | fabs) < 1e-4 and (.pressure - 9.8393 | fabs) < 0.01'
# The same columns, in the same order, as LAMMPS's file.
paste <(tail -n +3 $liquid) <(tail -n +3 "$scratch/saved.xyz") |
    awk '{ for (i = 2; i <= 10; i++) if (($i - $(i + 10)) ^ 2 > 1e-4) exit 1 } END { exit NR != 720 }' ||
    fail "the saved file differs from the loaded one"

# Stopping to save and load changes nothing.
simulate --load $liquid --thermostat none --steps 20 --save "$scratch/half.xyz"
simulate --load "$scratch/half.xyz" --thermostat none --steps 20
resumed=$(jq .potential_energy "$out")
simulate --load $liquid --thermostat none --warmup 20 --steps 20
expect_json "$out" "(.potential_energy - $resumed | fabs) < 1e-4"

simulate --lattice 30x30 --density 0.95 --temperature 0.35 --warmup 2000 --engine auto
expect_json "$out" '.atoms == 900 and .crystalline_fraction > 0.95 and .us_per_step > 0'
simulate --gas 500 --density 0.05 --temperature 2 --thermostat Rescale --threads 1
expect_json "$out" '.atoms == 500 and (.temperature - 2 | fabs) < 0.2'
simulate --block 400 --box 60x30 --walls --gravity 0.012 --temperature 0.2 --save "$scratch/jar.xyz"
grep -q 'pbc="F F F"' "$scratch/jar.xyz" || fail "the saved jar has no walls"
simulate --load "$scratch/jar.xyz" --gravity 0.012
expect_json "$out" '.crystalline_fraction > 0.7 and .temperature < 0.25'

# A terminal gets a progress bar; a pipe does not.
script -qec "$QUENCH simulate --engine cpu --lattice 40x40 --steps 20000" /dev/null >"$scratch/terminal"
grep -q '% .* left' "$scratch/terminal" || fail "no progress bar on a terminal"
[[ -z $(simulate --lattice 20x20 2>&1) ]] || fail "noise on standard error"

refused 1 "the range is 1 to 4000000" --lattice 2002x2000
refused 1 "too small for the cutoff" --lattice 4x4
refused 1 "does not fit" --block 5000 --box 20x20
refused 1 "piled up" --gas 100000 --box 10x10
refused 1 "needs --walls" --gravity 0.1
refused 1 "cannot save" --save "$scratch/missing/x.xyz"
refused 1 "Is a directory" --load "$scratch"
head -n 5 $liquid | tr '\n' '\r' >"$scratch/cr.xyz"
refused 1 "lines end in CR alone" --load "$scratch/cr.xyz"
refused 1 "takes at most 200000" --lattice 500x500 --engine gpu --method tiled
refused 2 "NY even" --lattice 10x11
refused 2 "the range is 0 to 10" --temperature 300
refused 2 "the choices are langevin, rescale, none" --thermostat nose
refused 2 "only the method neighbours" --method cells
refused 2 "only one of" --lattice 10x10 --gas 5
expect_failure 2 "no command" "$QUENCH" simulat

# No velocity is left out in silence.
printf '%s\n' 2 'Lattice="10 10 1" Properties=pos:R:2:vx:R:1:vy:R:1:vz:R:1:old_velo:R:2' \
    '1 1 1 0 3 0 0' '2.2 1 -1 0 0 0 0' >"$scratch/axes.xyz"
"$QUENCH" simulate --load "$scratch/axes.xyz" --steps 0 --engine cpu >"$scratch/axes.json" 2>"$scratch/log"
expect_json "$scratch/axes.json" '.temperature == 0.5'
grep -q 'velocities along z are left out' "$scratch/log" || fail "vz was dropped in silence"
grep -q 'old_velo looks like a velocity' "$scratch/log" || fail "old_velo was dropped in silence"
