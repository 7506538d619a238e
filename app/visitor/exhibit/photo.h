/* A small picture of all the atoms, as measurements that have yet to be given colours. Its size
 * has a limit, however many atoms there are. */
#pragma once

#include "app/physics/engine.h"

struct photo_cell {
    float real, imaginary; /* the mean of its atoms' neighbour-averaged psi6 */
    float cover;           /* 0 where there are none, 1 where they are packed */
};

struct photo {
    struct box box;
    uint32_t atoms;
    int columns, rows;
    struct photo_cell cells[]; /* in rows from the top */
};

/* Of a finished engine. Free it with g_free. NULL if the engine failed. */
struct photo *photo_take(struct engine *engine, struct box box);
