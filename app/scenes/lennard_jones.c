/* One kind of round atom, under the pair law in shaders/laws.h. It melts at a higher temperature
 * where it is packed into a full box, and at a lower one in small drops. So each scene has its own
 * melting point, which tests/scenarios/test_degrees.sh measures. */
#include "app/scenes/substance.h"

#define LENNARD_JONES                                                                            \
    .model = &model_argon, .time_step = 0.01, .lattice_spacing = 1.12, .lattice_stiffness = 200, \
    .solid_energy = -2.72, .gas_energy = -0.3

static const struct landmark cold_places[] = {{"Pluto", 44}, {"Antarctica", 184}, {0}};
static const struct landmark hot_things[] = {{"Your body", 310}, {"Lava", 1370}, {0}};

const struct substance substance_argon = {
    .name = "Argon",
    .degrees = {FIT_MELTING, .melting = {0.42, 83.8}, .landmarks = cold_places},
    LENNARD_JONES,
};

const struct substance substance_argon_drops = {
    .name = "Argon",
    .degrees = {FIT_MELTING, .melting = {0.3, 83.8}, .landmarks = cold_places},
    LENNARD_JONES,
};

const struct substance substance_aluminium = {
    .name = "Aluminium",
    .degrees = {FIT_MELTING, .melting = {0.9, 933.5}, .landmarks = hot_things},
    LENNARD_JONES,
};
