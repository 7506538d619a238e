/* Every colour that stands for a measurement, built in the perceptual space OKLab. */
#pragma once

#include "app/visitor/exhibit/view.h"
#include "gpu/draw.h"

/* A crystal's colour; `turn` runs from 0 to 1 over the 60 degrees after which a lattice repeats. */
struct colour palette_orientation(double turn);
/* These run from 0 to 1. */
struct colour palette_speed(double share);
struct colour palette_density(double share);
/* On the thermometer: the glow's hues, light enough to read as a control. */
struct colour palette_heat(double level);

/* Of an atom in no crystal; a scene's glow temperatures lie evenly from 0 to 1. Cool ones in a
 * crowd are dark, like the lead of a window; where they are seen against the background they are
 * paler. */
struct colour palette_glow(double share, bool crowded);

/* Of a blend's atom, on the same scale. */
struct colour palette_kind(unsigned kind, double share);

/* A chloride ion is larger than the mean by this share, and a sodium ion smaller. */
#define ION_CONTRAST 0.28f

struct palette {
    enum scene_colouring colouring;
    const double *glow; /* the scene's */
    bool crowded, calm;
    bool by_kind; /* in place of orientation */
};

/* Fills PALETTE_ROWS rows of PALETTE_SIZE, as shaders/draw/records.h describes them. */
void palette_fill(uint32_t *texels, struct palette palette);
