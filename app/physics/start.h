/* Starting arrangements. Each returns atoms at rest; start_heat sets them moving. */
#pragma once

#include "app/physics/system.h"

/* From row to row of a triangular lattice of spacing 1: half the square root of 3. */
#define LATTICE_ROW_PITCH 0.8660254037844386

/* A periodic box for a perfect triangular lattice. */
struct box start_lattice_box(uint32_t columns, uint32_t rows, double density);
/* A triangular lattice stretched to fill the box. `rows` is even. */
struct system start_lattice(struct box box, uint32_t columns, uint32_t rows);
/* Even rows that fill the box, for atoms that start_gas would put too close. */
struct system start_even(struct box box, uint32_t count);
/* A crystal with `columns` atoms to a row, standing in the middle of the floor. It must fit. */
struct system start_block(struct box box, uint32_t count, uint32_t columns, double spacing);
/* Water as a honeycomb, likewise. Its rows zigzag, with LATTICE_ROW_PITCH from column to column. */
#define ICE_ROW_PITCH 1.5
struct system start_ice(struct box box, uint32_t count, uint32_t columns);
/* The most that fit between the walls. */
uint32_t start_ice_columns(struct box box);
/* Random places, none closer than 1 at densities up to 0.8. */
struct system start_gas(struct box box, uint32_t count, uint64_t seed);
/* Makes the atoms those of the model. A mixture gets half of each kind, dealt at random. Ions are
 * dealt in pairs: a chance surplus of one kind would take very long to spread out. */
void start_as(struct system *system, const struct model *model, uint64_t seed);
/* Maxwell velocities of exactly this temperature, with no net momentum. */
void start_heat(struct system *system, double temperature, uint64_t seed);
/* Copies of a periodic system side by side, with its velocities. */
struct system start_tiled(const struct system *tile, uint32_t across, uint32_t up);
