#include "gpu/engine/schedule.h"

#include <glib.h>
#include <math.h>

#include "shaders/engine/layout.h"

/* A stale step costs a few times less than a sort, so it pays to have one now and then. */
#define STALE_STEPS_PER_SORT 0.25
#define GROWTH_PER_SORT 0.02

static double period_of(const struct schedule *schedule)
{
    return CLAMP(schedule->lifetime_ratio * schedule->flight_steps, 1, LIST_MAX_AGE);
}

uint32_t schedule_period(struct schedule *schedule, double half_skin, double dt, double temperature,
                         uint32_t atom_count)
{
    const double fastest = sqrt(2 * fmax(temperature, 0.01) * log(atom_count + 2.0));
    schedule->flight_steps = half_skin / (fastest * dt);
    return (uint32_t)lround(period_of(schedule));
}

void schedule_learn(struct schedule *schedule, uint32_t stale_steps)
{
    /* Few sorts are weak evidence. */
    const double excess =
        (stale_steps - STALE_STEPS_PER_SORT * schedule->sorts) / (schedule->sorts + 1);
    const double period = period_of(schedule);
    if (stale_steps > 0)
        schedule->lifetime_ratio = fmax(period - excess, 1) / schedule->flight_steps;
    else if (period < LIST_MAX_AGE)
        schedule->lifetime_ratio *= 1 + GROWTH_PER_SORT * MIN(schedule->sorts, 5);
    schedule->sorts = 0;
}
