#include "app/visitor/exhibit/ripples.h"

#include "app/visitor/exhibit/ease.h"

#define LIFE SECONDS(0.6)
/* Under a finger that hammers, rings follow each other at no more than three a second. */
#define LEAST_GAP SECONDS(0.34)
#define SAME_PLACE 0.04f

void ripples_add(struct ripples *ripples, time_us now, struct point place)
{
    int oldest = 0;
    for (int i = 0; i < MAX_RIPPLES; i++) {
        if (ripples->all[i].until > now + LIFE - LEAST_GAP &&
            point_distance(ripples->all[i].place, place) < SAME_PLACE)
            return;
        if (ripples->all[i].until < ripples->all[oldest].until)
            oldest = i;
    }
    ripples->all[oldest].place = place;
    ripples->all[oldest].until = now + LIFE;
}

unsigned ripples_list(const struct ripples *ripples, time_us now, struct ripple *list)
{
    unsigned count = 0;
    for (int i = 0; i < MAX_RIPPLES; i++) {
        const double left = time_seconds(ripples->all[i].until - now) / time_seconds(LIFE);
        if (left > 0)
            list[count++] = (struct ripple){ripples->all[i].place, (float)ease_clamp(1 - left)};
    }
    return count;
}
