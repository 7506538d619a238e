/* Counts crystals: connected regions of one orientation. The work is spread over many frames, a
 * small and even share in each. */
#pragma once

#include "app/physics/engine.h"

struct grains;

struct grain_count {
    unsigned count;
    double biggest; /* its share of the atoms that are in crystals */
    /* Under the probe: atoms for each unit of area, and the share of them that are in crystals. */
    double probed_density, probed_order;
};

struct grains *grains_create(struct box box, uint32_t atoms);
void grains_destroy(struct grains *grains); /* accepts NULL */

/* Also looks at the atoms under a finger, or under none if its radius is 0. */
void grains_aim_probe(struct grains *grains, struct finger finger);

/* The most sprites that grains_wanted ever asks for. */
uint32_t grains_slice(const struct grains *grains);
/* How many sprites the next grains_work needs, from index `first`. May be 0. */
uint32_t grains_wanted(const struct grains *grains, uint32_t *first);
/* Does one frame's share. True if that completed a count. */
bool grains_work(struct grains *grains, const sprite *sprites);
/* The last complete count; zero before the first. */
struct grain_count grains_result(const struct grains *grains);
