/* The illustrations, as painters of panels. */
#pragma once

#include "app/visitor/ui/canvas.h"

/* Where art_hand touches, as fractions of its square. */
#define ART_FINGERTIP_X 0.31f
#define ART_FINGERTIP_Y 0.10f

painter art_scene; /* the variant is the scene */
painter art_snowflake;
painter art_globe;
painter art_hand;

/* Makes the largest square in the middle of the panel run from -1 to 1 each way. */
void art_use_square(cairo_t *cairo, double width, double height);
void art_bead(cairo_t *cairo, double x, double y, double radius, struct colour colour);
/* A square of salt round (x, y), with `side` ions each way. */
void art_square(cairo_t *cairo, double x, double y, double spacing, double angle, int side,
                struct colour colour);
/* A molecule of water, where bonds are `size` long. At an angle of 0 its hydrogens hang down. */
void art_molecule(cairo_t *cairo, double x, double y, double size, double angle);
/* The beads of a lattice that lie within `reach` spacings of (x, y). */
void art_patch(cairo_t *cairo, double x, double y, double spacing, double angle, double reach,
               struct colour colour);
