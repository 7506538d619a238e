/* One kind of round atom, under the pair law in shaders/laws.h. */
#include "app/scenes/substance.h"

const struct substance substance_lennard_jones = {
    .time_step = 0.01,
    .lattice_spacing = 1.12,
    .lattice_stiffness = 200,
    .solid_energy = -2.72,
    .gas_energy = -0.3,
};
