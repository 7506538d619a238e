#!/bin/bash
# The short form, with few atoms. `make test-challenge` has the full size.
exec tests/scenarios/challenge.sh 1 --set simulation.atoms=1500
