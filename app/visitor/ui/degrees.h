/* What the thermometer says of the real substance: its name, its temperature and some landmarks. */
#pragma once

#include "app/visitor/ui/canvas.h"

void degrees_draw_readout(struct canvas *canvas);
/* Labels those landmarks in `row`, under the tube, that keep clear of `taken`, and if they can, of
 * `end_room` at each end. Returns `taken`, widened to cover them; it may have no width. */
struct rect degrees_draw_landmarks(struct canvas *canvas, struct rect row, struct rect taken,
                                   float end_room);
