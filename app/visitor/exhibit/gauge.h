/* Steady readings from the engine's noisy statistics: temperature, its trend, and the phase. */
#pragma once

#include "app/visitor/exhibit/scene.h"

enum trend { TREND_STEADY, TREND_RISING, TREND_FALLING };

/* A measure smoothed twice. The gap between the two tells which way it is going. */
struct reading {
    double now, lately;
    double least, most; /* of `lately`, in the present phase */
};

/* Starts zeroed. */
struct gauge {
    bool started;
    struct reading heat, energy, order, bonds;
    double condensed; /* share of the atoms that are not vapour */
    enum trend trend; /* of the temperature */
    enum phase phase, former_phase;
    double phase_seconds; /* for which it has stood */
    double doubt_seconds; /* for which the measures have said otherwise */
};

void gauge_update(struct gauge *gauge, const struct scene_borders *borders,
                  const struct stats *stats, double seconds);
