/* Small arithmetic that the exhibit's parts share. */
#pragma once

#include <math.h>

#include "app/visitor/exhibit/view.h"

/* Into 0 to 1. NaN becomes 0. */
static inline double ease_clamp(double value)
{
    return fmin(fmax(value, 0), 1);
}

/* `value` after following `goal` for `elapsed` with time constant `lag`, at any frame rate. */
static inline double ease_towards(double value, double goal, double elapsed, double lag)
{
    return goal + (value - goal) * exp(-elapsed / lag);
}

/* From 0 to 1, with a gentle start and end. */
static inline double ease_smooth(double share)
{
    share = ease_clamp(share);
    return share * share * (3 - 2 * share);
}

static inline float point_distance(struct point a, struct point b)
{
    return hypotf(a.x - b.x, a.y - b.y);
}
