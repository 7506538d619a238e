/* Fits the engine's fixed-point positions and its grid of cells to a box. */
#pragma once

#include "app/physics/engine.h"
#include "shaders/engine/layout.h"

/* The constants that stay the same for an engine's life; the others are zero. */
engine_constants grid_plan(const struct system *system, enum method method, float skin);

void grid_encode(const engine_constants *grid, struct box box, const struct atom *atom,
                 uint32_t position[2]);
void grid_decode(const engine_constants *grid, struct box box, const exported_atom *from,
                 struct atom *atom);
