/* How many steps a frame gets. A slow computer takes fewer steps, never longer ones. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#define PACER_SLOWEST_FRAME (1.0 / 28) /* leaves a 30 Hz screen some slack */

/* Starts zeroed. */
struct pacer {
    double owed;  /* the part of a step left over */
    double limit; /* steps that fit into a frame; 0 until pacer_smooth sets it */
    uint32_t steps;
    double share; /* of the wanted steps that the last frame got */
};

/* Every step that `seconds` at `rate` steps a second call for. */
uint32_t pacer_full(struct pacer *pacer, double rate, double seconds);
/* As many of them as keep the picture smooth. `seconds` passed since the last frame, and the loop
 * spent `waited` of them with nothing to do but wait for the physics. */
uint32_t pacer_smooth(struct pacer *pacer, double rate, double seconds, double waited);
