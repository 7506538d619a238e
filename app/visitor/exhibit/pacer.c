/* Turns the time between frames into a whole number of steps. While the computer keeps up, the
 * steps add up to the wanted rate at any frame rate, because the fraction left over is carried to
 * the next frame. When it cannot, the simulation runs slower and the picture stays smooth: steps
 * above a limit are dropped and never owed, since catching up would make the next frame slower
 * still. The time step never changes.
 *
 * The limit falls, by at most 30% of the last frame's steps, only after a frame that was both
 * slower than PACER_SLOWEST_FRAME and spent waiting for the physics; fewer steps would not help a
 * frame that is slow from drawing. Otherwise it rises by 4% a frame. It has a floor of at least one
 * step, so the atoms never stop. The pacer reads no clock and belongs to the frame loop's thread.
 * */
#include "app/visitor/exhibit/pacer.h"

#include <math.h>

#define MOST_SECONDS 0.1      /* of steps in one frame, so that a stall is not caught up on */
#define WAIT_THAT_MATTERS 0.2 /* of a frame */
/* The limit's floor, as a share of the slowest frame's steps. It is needed because waiting for a
 * GPU includes its drawing, which fewer steps would not shorten. */
#define LEAST_SHARE 0.1

static uint32_t take(struct pacer *pacer, double wanted, double allowed)
{
    pacer->share = wanted > allowed ? allowed / wanted : 1;
    pacer->owed += fmin(wanted, allowed);
    pacer->steps = (uint32_t)(pacer->owed + 1e-6);
    pacer->owed -= pacer->steps;
    return pacer->steps;
}

uint32_t pacer_full(struct pacer *pacer, double rate, double seconds)
{
    return take(pacer, rate * seconds, INFINITY);
}

uint32_t pacer_smooth(struct pacer *pacer, double rate, double seconds, double waited)
{
    const double most = rate * MOST_SECONDS;
    const double least = fmax(1, rate * PACER_SLOWEST_FRAME * LEAST_SHARE);
    if (pacer->limit == 0)
        pacer->limit = rate * PACER_SLOWEST_FRAME;
    if (seconds > PACER_SLOWEST_FRAME && waited > seconds * WAIT_THAT_MATTERS)
        pacer->limit = fmin(pacer->limit, pacer->steps) * fmax(PACER_SLOWEST_FRAME / seconds, 0.7);
    else
        pacer->limit *= 1.04;
    pacer->limit = fmax(fmin(pacer->limit, most), least);
    return take(pacer, rate * seconds, pacer->limit);
}
