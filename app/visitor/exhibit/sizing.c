#include "app/visitor/exhibit/sizing.h"

#include <math.h>

#define SMALLEST_SIZE 0.125
#define LEAST_SECONDS 3.0
#define MEMORY_SECONDS 20.0
#define GOOD_PACE 0.95
#define URGENT_PACE 0.7
#define HEADROOM 0.85
/* Drawing can squeeze the pace to nothing, and fewer atoms ease the drawing too. */
#define MOST_SHRINKING 0.4
#define GROWTH 1.25

void sizing_watch(struct sizing *sizing, double seconds, double pace_ratio, bool strained)
{
    seconds = fmin(seconds, LONGEST_FRAME);
    const double kept = exp(-seconds / MEMORY_SECONDS);
    sizing->seconds = sizing->seconds * kept + seconds;
    sizing->paced = sizing->paced * kept + seconds * pace_ratio;
    sizing->strained = sizing->strained * kept + (strained ? seconds : 0);
}

bool sizing_is_urgent(const struct sizing *sizing)
{
    return sizing->seconds >= LEAST_SECONDS && sizing->paced < URGENT_PACE * sizing->seconds &&
           sizing_size(sizing) > SMALLEST_SIZE;
}

void sizing_revise(struct sizing *sizing)
{
    double size = sizing_size(sizing);
    if (sizing->seconds >= LEAST_SECONDS) {
        const double pace_ratio = sizing->paced / sizing->seconds;
        if (pace_ratio < GOOD_PACE)
            size *= fmax(pace_ratio * HEADROOM, MOST_SHRINKING);
        else if (sizing->strained < 0.1 * sizing->seconds)
            size *= GROWTH;
    }
    *sizing = (struct sizing){.shrunk = 1 - fmin(fmax(size, SMALLEST_SIZE), 1)};
}

bool sizing_advise(struct sizing *sizing, double share)
{
    const double size = sizing_size(sizing);
    if (share >= URGENT_PACE || size <= SMALLEST_SIZE)
        return false;
    *sizing = (struct sizing){.shrunk = 1 - fmax(size * share, SMALLEST_SIZE)};
    return true;
}

double sizing_size(const struct sizing *sizing)
{
    return 1 - sizing->shrunk;
}
