#!/bin/bash
# The short form, with few atoms. `make test-challenge` has the full size.
set -e
for scene in crystals salt; do
    SCENE=$scene tests/scenarios/challenge.sh 1 --set simulation.atoms=1500
done
