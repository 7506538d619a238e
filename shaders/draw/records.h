/* What the drawing shaders are given. Lengths are in pixels; colours are encoded as sRGB. */
#ifndef SHADERS_DRAW_RECORDS_H
#define SHADERS_DRAW_RECORDS_H

#include "shaders/shared.h"

/* A palette is two squares of texels, one above the other, whose outer texels' centres are 0 and 1.
 * By order, the upper is a crystal's premultiplied colour over the plane of psi6. The lower is what
 * shows through it, with heat across and |psi6| down; its alpha is how much it glows. By speed or
 * density, only the first row is used. By kind, only the lower square, with the kinds down. */
#define PALETTE_SIZE 64
#define PALETTE_ROWS (2 * PALETTE_SIZE)
#define PALETTE_BY_ORDER 0u
#define PALETTE_BY_SPEED 1u
#define PALETTE_BY_DENSITY 2u
#define PALETTE_BY_KIND 3u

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
    float halo_reach;    /* like `reach`, for the halo of an atom that glows */
    float halo_falloff;  /* 1 over its square */
    float halo_gain;
    float lens; /* if not 0, only this far from (x, y) is drawn */
    uint32_t palette_by;
    float palette_scale; /* multiplies a sprite's speed, density or log2 of heat... */
    float palette_start; /* ...and this is added to the last */
    float size_contrast; /* the second kind is drawn larger by this share, and the first smaller */
    uint32_t tagged;     /* the index of the atom that is drawn white */
};

#endif
