#include "app/visitor/exhibit/grip.h"

#include "app/visitor/exhibit/ease.h"

#define BRAKING 0.7 /* of the greatest acceleration; the rest is in hand for corrections */

void grip_follow(struct grip *grip, struct point finger, struct grip_limits limits, double elapsed)
{
    grip->place = point_along(grip->place, grip->velocity, elapsed);
    const struct point way = point_between(grip->place, finger);
    const double stoppable = sqrt(2 * BRAKING * limits.acceleration * point_length(way));
    /* With frames longer than the lag, it would overshoot and swing. */
    const double lag = fmax(limits.lag, 2 * elapsed);
    const struct point wanted =
        point_limited(point_along((struct point){0}, way, 1 / lag), fmin(limits.speed, stoppable));
    const struct point change =
        point_limited(point_between(grip->velocity, wanted), limits.acceleration * elapsed);
    grip->velocity = point_along(grip->velocity, change, 1);
}
