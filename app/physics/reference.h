/* The model again, in double precision over all pairs and sharing no code with the engines: the
 * yardstick that they are checked against. */
#pragma once

#include "app/physics/system.h"

struct reference {
    double potential_energy; /* per atom */
    double virial_pressure;
    double crystalline_fraction, ordered_fraction; /* these five are not worked out for water */
    double bonds, loose_fraction, like_fraction;
    /* Of the forces and torques in `system` against the true ones. */
    double force_error; /* relative L2 */
    double
        worst_force_error; /* on any atom, beyond what rounding explains; a missed pair is 0.039 */
};

struct reference reference_evaluate(const struct system *system);
