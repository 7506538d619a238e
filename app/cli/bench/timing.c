#include "app/cli/bench/timing.h"

#include <math.h>
#include <stdlib.h>

#include "app/base/time.h"

#define MOST_STEPS 2000

static double time_batch(step_runner *run, void *context, uint32_t steps)
{
    const time_us start = time_now();
    return run(context, steps) ? (double)(time_now() - start) : NAN;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double time_steps(step_runner *run, void *context, uint32_t fewest, double seconds)
{
    /* The first batch may compile shaders, so its time is ignored. The warm-up then doubles the
     * steps until a batch is long enough to time. */
    const double wanted = 1e6 * seconds / (2 * (TIMED_BATCHES + 2));
    uint32_t steps = fewest;
    double took = time_batch(run, context, 1);
    while (!isnan(took) && (took = time_batch(run, context, steps)) < wanted && steps < MOST_STEPS)
        steps *= 2;
    if (isnan(took))
        return NAN;

    const double empty = time_batch(run, context, 0);
    double batches[TIMED_BATCHES];
    for (int i = 0; i < TIMED_BATCHES; i++)
        if (isnan(empty) || isnan(batches[i] = time_batch(run, context, steps)))
            return NAN;
    qsort(batches, TIMED_BATCHES, sizeof(double), compare);
    const double median = batches[TIMED_BATCHES / 2];
    /* Take off the cost of an empty batch. That is about two steps' work, so anything above three
     * steps' was noise. */
    return (median - fmin(empty, median * 3 / (steps + 3))) / steps;
}
