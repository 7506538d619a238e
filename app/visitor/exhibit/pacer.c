#include "app/visitor/exhibit/pacer.h"

#include <math.h>

#define LONGEST_DEBT 0.1      /* seconds; a stall is not caught up on */
#define WAIT_THAT_MATTERS 0.2 /* of a frame */
/* Waiting for a GPU includes its drawing, which fewer steps would not shorten. */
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
    const double most = rate * LONGEST_DEBT;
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
