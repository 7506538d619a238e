/* Prints a photo of the atoms, in the crystals' colours. */
#pragma once

#include "app/visitor/ui/canvas.h"

#define PRINT_CORNER 0.9f /* in units */

/* The largest rectangle of the box's shape in the middle of `room`. */
struct rect print_fit(struct box box, struct rect room);
/* Does nothing if the photo has yet to be taken. */
void print_draw(struct canvas *canvas, enum panel_id id, struct view_photo photo, struct rect room,
                float opacity);
