/* Decides how many steps pass between sorts, each of which rebuilds the neighbour lists. The host
 * records a whole batch before the GPU runs any of it, so it cannot wait to see a list expire, and
 * has to predict. It takes the time in which the fastest atom would fly half the skin, and
 * multiplies it by a ratio that it learns from the stale steps of earlier batches.
 *
 * A wrong prediction costs time and never a pair. Each step records on the GPU whether any atom is
 * more than half the skin from its anchor, and if so the next step is stale: it ignores the lists
 * and searches the cells (visit_partners in shaders/engine/pairs.glsl). A step reads the entry of
 * engine_control.displacement for its own age and raises only the next, by an atomic maximum, and
 * record.c puts a memory barrier between dispatches, so all atoms see the same, complete value. The
 * period is at most LIST_MAX_AGE, which keeps ages within that array. The host reads the count of
 * stale steps only after the batch's fences. No clock is used, so runs stay repeatable. */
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
    /* The speed that about one of the atoms exceeds, by Maxwell's distribution in a plane. */
    const double fastest = sqrt(2 * fmax(temperature, 0.01) * log(atom_count + 2.0));
    schedule->flight_steps = half_skin / (fastest * dt);
    return (uint32_t)lround(period_of(schedule));
}

void schedule_learn(struct schedule *schedule, uint32_t stale_steps)
{
    /* Stale steps a sort, beyond the number aimed for. The + 1 damps what few sorts suggest. */
    const double excess =
        (stale_steps - STALE_STEPS_PER_SORT * schedule->sorts) / (schedule->sorts + 1);
    const double period = period_of(schedule);
    if (stale_steps > 0)
        schedule->lifetime_ratio = fmax(period - excess, 1) / schedule->flight_steps;
    else if (period < LIST_MAX_AGE)
        schedule->lifetime_ratio *= 1 + GROWTH_PER_SORT * MIN(schedule->sorts, 5);
    schedule->sorts = 0;
}
