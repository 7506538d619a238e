/* What the magnifier looks at: it follows one tagged atom and keeps its trail. */
#pragma once

#include "app/visitor/exhibit/scene.h"

/* Asks for the atom nearest a place in the box to be tagged. */
struct tag_order {
    uint32_t serial; /* differs for each */
    struct point place;
};

/* What was measured of the tagged atom. */
struct tag {
    uint32_t serial; /* of the order that chose it */
    uint32_t index;
    struct point place;
    struct point drift; /* how far the atoms that hold it have moved since the last sample */
};

/* Where it looks at first: among the atoms, but off the middle, which is where fingers land. */
struct point magnifier_home(const struct scene_start *start);
/* The shortest way between two places in the box. */
struct point magnifier_way(struct box box, struct point from, struct point to);

/* `magnifier` starts zeroed for each scene. It stays still while the atom only trembles, so that
 * the trembling shows. The trail leaves out the drift: an atom in a sliding block goes nowhere. */
void magnifier_follow(struct magnifier *magnifier, struct box box, const struct tag *tag,
                      double seconds);
/* Looks at a place instead, with no atom tagged. */
void magnifier_aim(struct magnifier *magnifier, struct point place, double seconds);
