/* Every colour that stands for a measurement, built in the perceptual space OKLab. */
#pragma once

#include "app/visitor/exhibit/view.h"
#include "gpu/draw.h"

/* A crystal's colour; `turn` runs from 0 to 1 over the 60 degrees after which a lattice repeats. */
struct colour palette_orientation(double turn);
/* These run from 0 to 1. */
struct colour palette_speed(double share);
struct colour palette_density(double share);
struct colour palette_heat(double level);

/* Of an atom in no crystal. A crowd of them is dark, like the lead of a window; where atoms are
 * seen against the background they are paler. */
struct colour palette_grey(bool crowded);

/* Fills PALETTE_SIZE rows of PALETTE_SIZE, as shaders/draw/atoms.vert looks them up. */
void palette_fill(uint32_t *texels, enum scene_colouring colouring, bool crowded, bool calm);
