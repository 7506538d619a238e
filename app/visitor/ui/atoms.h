/* How atoms are drawn at any size, from a bead in the magnifier to a fraction of a pixel. */
#pragma once

#include "app/visitor/ui/canvas.h"

/* Of the ball that stands for an atom, in the box's units: neighbours in a cold solid just touch.
 */
#define ATOM_RADIUS 0.555f

struct atoms_window {
    struct point in_box;     /* this point of the box... */
    struct point in_picture; /* ...is drawn at this pixel */
    float scale;             /* pixels in a unit of length */
    float lens;              /* if not 0, the radius in pixels of all that is drawn */
};

void atoms_draw(struct canvas *canvas, const struct atoms_window *window);
