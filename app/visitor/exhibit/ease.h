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

static inline float point_length(struct point vector)
{
    return hypotf(vector.x, vector.y);
}

static inline struct point point_between(struct point from, struct point to)
{
    return (struct point){to.x - from.x, to.y - from.y};
}

/* `from`, moved by some multiple of `vector`. */
static inline struct point point_along(struct point from, struct point vector, double times)
{
    return (struct point){(float)(from.x + vector.x * times), (float)(from.y + vector.y * times)};
}

/* The vector, shortened if it is longer than `most`. */
static inline struct point point_limited(struct point vector, double most)
{
    const double length = point_length(vector);
    return length > most ? point_along((struct point){0}, vector, most / length) : vector;
}
