/* What the Quench button does. Atoms that are already cold are melted first, by the thermostat
 * alone, and quenched once they are measured to be fluid. */
#pragma once

#include <stdbool.h>

#include "app/base/time.h"

struct exhibit;

/* Starts zeroed, which any other choice of temperature brings back. */
struct quench {
    enum { QUENCH_IDLE, QUENCH_WAITING, QUENCH_MELTING, QUENCH_COOLING } stage;
    time_us tapped;
    double first_level;     /* of the target, when the melting began */
    double seconds;         /* in this stage, by the atoms' time */
    double reached_seconds; /* for which they have been fluid, or solid, as the stage wants */
};

void quench_press(struct exhibit *exhibit, time_us now);
/* `seconds` are the atoms' own, so fewer on a slow computer. */
void quench_follow(struct exhibit *exhibit, double seconds);
