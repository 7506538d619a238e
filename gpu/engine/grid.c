#include "gpu/engine/grid.h"

#include <glib.h>
#include <math.h>

#define MAX_CELLS_ACROSS 16384 /* keeps the shaders' cell arithmetic within 32 bits */
/* Narrow cells let a search stop close to its reach, and cost it nothing: adjacent cells of a row
 * are one run of atoms. */
#define LIST_CELLS_PER_REACH 4
/* In a sparse box the cells grow, so that memory and the scan stay in proportion to the atoms. */
#define MAX_CELLS_PER_ATOM 1.5

static uint32_t round_up(uint32_t value, uint32_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static uint32_t cells_across(double length, double cell_size)
{
    return (uint32_t)CLAMP(length / cell_size, 1, MAX_CELLS_ACROSS);
}

engine_constants grid_plan(const struct system *system, enum method method, float skin)
{
    const bool lists = method == METHOD_NEIGHBOURS;
    engine_constants grid = {
        .count = system->count,
        .stride = round_up(system->count, 64),
        .margin = system->box.walls ? WALL_MARGIN : 0,
        .half_skin = lists ? skin / 2 : 0,
    };
    const double width = system->box.width + 2 * grid.margin;
    const double height = system->box.height + 2 * grid.margin;
    grid.unit_x = (float)(width * 0x1p-32);
    grid.unit_y = (float)(height * 0x1p-32);

    /* Searches round their reach up, so cells are a little larger, to keep a search within three
     * rows. */
    const double reach = CUTOFF + 2 * grid.half_skin + 0.01 + fmax(width, height) * 0x1p-15;
    const double least_area =
        width * height / fmax(MAX_CELLS_PER_ATOM * system->count, CHUNK_CELLS - 1);
    grid.rows = cells_across(height, fmax(reach, sqrt(least_area)));
    grid.columns = cells_across(
        width, fmax(lists ? reach / LIST_CELLS_PER_REACH : reach, least_area * grid.rows / height));
    /* One extra cell, whose start is the last real cell's end. */
    grid.cell_stride = round_up(grid.columns * grid.rows + 1, CHUNK_CELLS);
    return grid;
}

/* The length of one unit of a position. The shaders have this rounded to a float. */
static double unit_of(double size, float margin)
{
    return (size + 2 * margin) * 0x1p-32;
}

void grid_encode(const engine_constants *grid, struct box box, const struct atom *atom,
                 uint32_t position[2])
{
    position[0] = (uint32_t)llrint((atom->x + grid->margin) / unit_of(box.width, grid->margin));
    position[1] = (uint32_t)llrint((atom->y + grid->margin) / unit_of(box.height, grid->margin));
}

void grid_decode(const engine_constants *grid, struct box box, const exported_atom *from,
                 struct atom *atom)
{
    const double x = from->x * unit_of(box.width, grid->margin) - grid->margin;
    const double y = from->y * unit_of(box.height, grid->margin) - grid->margin;
    *atom = (struct atom){
        CLAMP(x, 0, box.width), CLAMP(y, 0, box.height), from->vx, from->vy,
        .fx = from->fx,         .fy = from->fy,
    };
}
