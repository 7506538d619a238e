#include "app/visitor/exhibit/photo.h"

#include <glib.h>
#include <math.h>

#define LEAST_CELL 1.0 /* in the box's units: about one atom */
#define MOST_CELLS 24000.0
#define PACKED_DENSITY 0.6

enum { SLICE = 1 << 16 }; /* sprites read at a time */

static int cell_index(int index, int count, bool walls)
{
    return walls ? CLAMP(index, 0, count - 1) : (index + count) % count;
}

/* Shared among the four nearest cells, so that the lattice does not beat against them. */
static void add_atom(struct photo *photo, sprite atom)
{
    const double x = atom.x * 0x1p-32 * photo->columns - 0.5;
    const double y = (1 - atom.y * 0x1p-32) * photo->rows - 0.5;
    const float real = (float)(int16_t)(atom.order & 0xffff) / INT16_MAX;
    const float imaginary = (float)(int16_t)(atom.order >> 16) / INT16_MAX;
    for (int corner = 0; corner < 4; corner++) {
        const int column = (int)floor(x) + corner % 2, row = (int)floor(y) + corner / 2;
        const float weight = (float)((1 - fabs(x - column)) * (1 - fabs(y - row)));
        struct photo_cell *cell =
            &photo->cells[cell_index(row, photo->rows, photo->box.walls) * photo->columns +
                          cell_index(column, photo->columns, photo->box.walls)];
        cell->real += weight * real;
        cell->imaginary += weight * imaginary;
        cell->cover += weight;
    }
}

struct photo *photo_take(struct engine *engine, struct box box)
{
    const double side = fmax(LEAST_CELL, sqrt(box.width * box.height / MOST_CELLS));
    const int columns = (int)ceil(box.width / side), rows = (int)ceil(box.height / side);
    const size_t cells = (size_t)columns * (size_t)rows;
    g_autofree struct photo *photo = g_malloc0(sizeof *photo + cells * sizeof *photo->cells);
    *photo = (struct photo){box, engine_atom_count(engine), columns, rows};

    g_autofree sprite *sprites = g_new(sprite, MIN(photo->atoms, SLICE));
    for (uint32_t first = 0; first < photo->atoms; first += SLICE) {
        const uint32_t count = MIN(photo->atoms - first, SLICE);
        if (!engine_read_sprites(engine, first, count, sprites))
            return NULL;
        for (uint32_t i = 0; i < count; i++)
            add_atom(photo, sprites[i]);
    }
    for (struct photo_cell *cell = photo->cells; cell < photo->cells + cells; cell++)
        if (cell->cover > 0)
            *cell =
                (struct photo_cell){cell->real / cell->cover, cell->imaginary / cell->cover,
                                    fminf(cell->cover / (float)(PACKED_DENSITY * side * side), 1)};
    return g_steal_pointer(&photo);
}
