#!/bin/bash
# Mixtures in quench simulate, and their files in ASE.
source tests/support/test.sh

simulate() {
    "$QUENCH" simulate --engine cpu "$@"
}
species() {
    awk 'NR > 2 { print $1 }' "$1"
}
# resave MODEL FILE: prints the energy, and leaves the state in $scratch/out.xyz.
resave() {
    simulate --model "$1" --load "$2" --steps 0 --save "$scratch/out.xyz" | jq .potential_energy
}
salt=tests/physics/reference/salt.xyz

simulate --model salt --lattice 20x20 --steps 100 --save "$scratch/made.xyz" >/dev/null
/usr/bin/python3 -c 'import sys, ase.io
atoms = ase.io.read(sys.argv[1])
assert atoms.get_chemical_formula() == "Cl200Na200" and atoms.get_forces().std() > 1
ase.io.write(sys.argv[2], atoms)' "$scratch"/{made,ase}.xyz
resave salt "$scratch/ase.xyz" >/dev/null
diff <(species "$scratch/made.xyz") <(species "$scratch/out.xyz")

# Other elements keep their names. Names that ASE would refuse become the model's.
energy=$(resave salt $salt)
diff <(species $salt) <(species "$scratch/out.xyz")
sed 's/^Na/k/; s/^Cl/Br/' $salt >"$scratch/other.xyz"
[[ $(resave salt "$scratch/other.xyz") == "$energy" ]]
diff <(species $salt | sed 's/Na/K/; s/Cl/Br/') <(species "$scratch/out.xyz")
sed 's/^Na/2/; s/^Cl/1/' $salt >"$scratch/numbered.xyz"
[[ $(resave salt "$scratch/numbered.xyz") == "$energy" ]]
[[ $(species "$scratch/out.xyz" | sort -u | xargs) == "Cl Na" ]]

sed '40s/^[A-Za-z]*/K/' $salt >"$scratch/three.xyz"
expect_failure 1 "three.xyz:40: a third species" simulate --model salt --load "$scratch/three.xyz"
sed 's/species:S:1://; 3,$s/^[A-Za-z]* //' $salt >"$scratch/none.xyz"
expect_failure 1 "needs a species" simulate --model salt --load "$scratch/none.xyz"
sed 's/^Na/Cl/' $salt >"$scratch/one.xyz"
expect_failure 0 "one species" simulate --model blend --load "$scratch/one.xyz" --steps 0
expect_failure 0 "need --model blend or salt" simulate --load $salt --steps 0
expect_failure 2 "one kind" simulate --model salt --block 100
