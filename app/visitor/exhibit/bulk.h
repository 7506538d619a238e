/* Measures the condensed matter, solid and liquid together, from the sprites, a slice at a time. */
#pragma once

#include "shaders/shared.h"

/* All zero if hardly anything is condensed. */
struct bulk {
    double density; /* the median of the atoms' local densities, which surfaces hardly disturb */
    double level;   /* that it would have lying flat on the floor, as a share of the box's height */
    double
        solid_lift; /* how far the middle of what is solid lies above that of it all, in levels */
};

enum { BULK_BINS = 128 };

/* Starts zeroed. */
struct bulk_tally {
    uint32_t atoms, condensed, solid;
    uint64_t heights, solid_heights;
    uint32_t by_density[BULK_BINS];
};

void bulk_gather(struct bulk_tally *tally, const sprite *sprites, uint32_t count);
/* Once every sprite has been gathered. Zeroes the tally. */
struct bulk bulk_result(struct bulk_tally *tally);
