/* What the drawing shaders are given. Lengths are in pixels; colours are encoded as sRGB. */
#ifndef SHADERS_DRAW_RECORDS_H
#define SHADERS_DRAW_RECORDS_H

#include "shaders/shared.h"

#define PALETTE_SIZE 64 /* texels each way */
#define PALETTE_BY_ORDER 0u
#define PALETTE_BY_SPEED 1u
#define PALETTE_BY_DENSITY 2u

/* From the picture's pixels to the target's, and from those to clip space. */
RECORD(draw_frame)
{
    float origin_x, origin_y;
    float turn_cos, turn_sin;
    float target_width, target_height;
};

/* One pass over all the sprites. */
RECORD(draw_atoms)
{
    uint32_t pivot_x, pivot_y; /* a point of the box, as in a sprite */
    float x, y;                /* where that point lies in the picture */
    float box_width, box_height;
    uint32_t periodic;
    float reach;         /* from an atom's centre to where it has faded out */
    float sharpness;     /* 1 over the width of that fade */
    float gain;          /* multiplies the colour */
    float cover;         /* 1 hides what is behind; 0 adds to it */
    float relief;        /* 1 for a shaded ball, 0 for a flat spot */
    float inverse_reach; /* spares each pixel a division */
    float lens;          /* if not 0, only this far from (x, y) is drawn */
    uint32_t palette_by;
    float palette_scale; /* multiplies a sprite's speed or density */
    uint32_t tagged;     /* the index of the atom that is drawn white */
};

#endif
