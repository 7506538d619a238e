#include "app/visitor/exhibit/bulk.h"

#include <math.h>

#define CONDENSED_DENSITY 0.45 /* about what an atom in a flat surface has round it */
#define LEAST_CONDENSED 0.1    /* of the atoms */
#define SOLID_ORDER 0.6

void bulk_gather(struct bulk_tally *tally, const sprite *sprites, uint32_t count)
{
    const uint32_t least = (uint32_t)(CONDENSED_DENSITY / SPRITE_TOP_DENSITY * 0x10000);
    tally->atoms += count;
    for (const sprite *atom = sprites; atom < sprites + count; atom++) {
        const uint32_t density = atom->state >> 16;
        if (density < least)
            continue;
        const double real = (int16_t)(atom->order & 0xffff),
                     imaginary = (int16_t)(atom->order >> 16);
        const uint32_t solid =
            real * real + imaginary * imaginary > pow(SOLID_ORDER * INT16_MAX, 2);
        tally->by_density[density * BULK_BINS >> 16]++;
        tally->condensed++;
        tally->heights += atom->y;
        tally->solid += solid;
        tally->solid_heights += (uint64_t)solid * atom->y;
    }
}

static double median_density(const struct bulk_tally *tally)
{
    double left = tally->condensed / 2.0;
    int bin = 0;
    for (; left > tally->by_density[bin]; bin++)
        left -= tally->by_density[bin];
    return (bin + left / tally->by_density[bin]) * SPRITE_TOP_DENSITY / BULK_BINS;
}

struct bulk bulk_result(struct bulk_tally *tally)
{
    struct bulk bulk = {0};
    if (tally->condensed > LEAST_CONDENSED * tally->atoms && tally->heights > 0) {
        const double middle = (double)tally->heights / tally->condensed;
        bulk.density = median_density(tally);
        bulk.level = 2 * middle * 0x1p-32;
        if (tally->solid > 0)
            bulk.solid_lift = ((double)tally->solid_heights / tally->solid - middle) / (2 * middle);
    }
    *tally = (struct bulk_tally){0};
    return bulk;
}
