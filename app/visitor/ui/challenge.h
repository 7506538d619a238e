/* "Can you grow a giant crystal?": where to hold the temperature, how far it has come, and the win.
 */
#pragma once

#include "app/visitor/ui/canvas.h"

/* On the thermometer: the first behind its glass, the second over it. */
void challenge_draw_zone(struct canvas *canvas);
void challenge_draw_way(struct canvas *canvas);
/* Where the zone's label lies, for the thermometer's own to keep clear of. No size without one. */
struct rect challenge_zone_label(const struct canvas *canvas);
/* In the plot's place. */
void challenge_draw_meter(struct canvas *canvas);
/* Over the atoms, for a few seconds after the win. */
void challenge_draw_celebration(struct canvas *canvas);
