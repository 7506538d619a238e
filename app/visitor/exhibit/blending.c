#include "app/visitor/exhibit/blending.h"

#include <math.h>

#define MARGIN 0.02 /* how far back the share must go to undo a step */
/* The slowest change that counts, in a second, times the square root of the number of atoms. It is
 * well above the noise, and half as much keeps a change going. */
#define SLOWEST 1.0
/* Seconds. */
#define SHORTEST_STATE 0.6
#define DOUBT 0.15
#define DOUBT_TO_REST 0.4

static enum blend name_state(enum blend was, const struct blending_facts *facts)
{
    if (facts->like < facts->border.low + (was == BLEND_MIXED ? MARGIN : 0))
        return BLEND_MIXED;
    if (facts->like > facts->border.high - (was == BLEND_SEPARATED ? MARGIN : 0))
        return BLEND_SEPARATED;
    const double rate = facts->like_rate * sqrt(facts->atoms) / SLOWEST;
    if (rate > (was == BLEND_SEPARATING ? 0.5 : 1))
        return BLEND_SEPARATING;
    return -rate > (was == BLEND_MIXING ? 0.5 : 1) ? BLEND_MIXING : BLEND_PARTLY_MIXED;
}

void blending_update(struct blending *blending, const struct blending_facts *facts, double seconds)
{
    const enum blend was = blending->state, state = name_state(was, facts);
    const bool at_rest = state == BLEND_PARTLY_MIXED || was == BLEND_PARTLY_MIXED;
    blending->seconds += seconds;
    blending->doubt_seconds = state == was ? 0 : blending->doubt_seconds + seconds;
    if (was == BLEND_NONE || (blending->doubt_seconds > (at_rest ? DOUBT_TO_REST : DOUBT) &&
                              blending->seconds > SHORTEST_STATE))
        *blending = (struct blending){.state = state};
}
