/* What only water has in the picture, besides its molecules. */
#pragma once

#include "app/visitor/ui/canvas.h"

/* The line at which the liquid stood, across the glass whose inside is `glass`. */
void water_draw_line(struct canvas *canvas, struct rect glass);

/* The legend's pictures, from -2 to 2 across and from -1 to 1 down. */
void water_art_ice(cairo_t *cairo);
void water_art_heat(cairo_t *cairo);
void water_art_bond(cairo_t *cairo);
void water_art_tagged(cairo_t *cairo);
