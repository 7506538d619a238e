/* Crystalline atoms are gathered into cells, and touching cells are joined into regions while the
 * regions' mean orientations agree. Judging by means stops a gentle bend from chaining crystals of
 * plainly different colours into one. */
#include "app/visitor/exhibit/grains.h"

#include <glib.h>
#include <math.h>

#define CELL_SIDE 2.0
#define SMALLEST_GRAIN 30 /* atoms; the fleeting patches of order in a liquid are smaller */
#define LEAST_SLICE 4096
#define MOST_SLICES 32

/* Cosines of six times the angle between lattices: 2, 4 and 6.5 degrees. The closest matches are
 * joined first, so the outcome hardly depends on the order of the cells. */
static const float agreement[] = {0.978f, 0.914f, 0.777f};

enum { PASS_GATHER, PASS_JOIN, PASS_COUNT = PASS_JOIN + G_N_ELEMENTS(agreement) };

/* Each region is a tree of cells, whose root holds the totals. */
struct cell {
    uint32_t parent; /* index plus one; 0 in a root */
    uint32_t atoms;
    float real, imaginary; /* sum of the atoms' order */
};

struct grains {
    uint32_t atoms, columns, rows;
    uint32_t atom_slice, cell_slice;
    bool periodic;
    unsigned pass;
    uint32_t next; /* atom or cell in this pass */
    uint32_t found, found_atoms, found_biggest;
    struct grain_count result;
    struct cell cells[];
};

struct grains *grains_create(struct box box, uint32_t atoms)
{
    const uint32_t columns = (uint32_t)ceil(box.width / CELL_SIDE);
    const uint32_t rows = (uint32_t)ceil(box.height / CELL_SIDE);
    struct grains *grains = g_malloc0(sizeof *grains + sizeof(struct cell) * columns * rows);
    *grains = (struct grains){
        .atoms = atoms,
        .columns = columns,
        .rows = rows,
        .atom_slice = MAX(LEAST_SLICE, atoms / MOST_SLICES + 1),
        .cell_slice = 2 * MAX(LEAST_SLICE, columns * rows / MOST_SLICES),
        .periodic = !box.walls,
    };
    return grains;
}

void grains_destroy(struct grains *grains)
{
    g_free(grains);
}

uint32_t grains_slice(const struct grains *grains)
{
    return grains->atom_slice;
}

uint32_t grains_wanted(const struct grains *grains, uint32_t *first)
{
    const bool gathering = grains->pass == PASS_GATHER;
    *first = gathering ? grains->next : 0;
    return gathering ? MIN(grains->atom_slice, grains->atoms - grains->next) : 0;
}

static void gather(struct grains *grains, sprite atom)
{
    const float real = (float)(int16_t)(atom.order & 0xffff) / INT16_MAX;
    const float imaginary = (float)(int16_t)(atom.order >> 16) / INT16_MAX;
    if (real * real + imaginary * imaginary <= CRYSTAL_ORDER * CRYSTAL_ORDER)
        return;
    const uint64_t column = ((uint64_t)atom.x * grains->columns) >> 32;
    const uint64_t row = ((uint64_t)atom.y * grains->rows) >> 32;
    struct cell *cell = &grains->cells[row * grains->columns + column];
    /* A cell astride a boundary takes one side; a blend would be a crystal that is not there. */
    if (real * cell->real + imaginary * cell->imaginary < 0.4f * (float)cell->atoms)
        return;
    cell->atoms++;
    cell->real += real;
    cell->imaginary += imaginary;
}

static struct cell *root(struct grains *grains, uint32_t index)
{
    struct cell *cell = &grains->cells[index];
    while (cell->parent)
        cell = &grains->cells[cell->parent - 1];
    return cell;
}

static void join(struct grains *grains, uint32_t first, uint32_t second)
{
    if (grains->cells[second].atoms == 0)
        return;
    struct cell *a = root(grains, first);
    struct cell *b = root(grains, second);
    if (a == b)
        return;
    const float lengths = sqrtf((a->real * a->real + a->imaginary * a->imaginary) *
                                (b->real * b->real + b->imaginary * b->imaginary));
    if (a->real * b->real + a->imaginary * b->imaginary <
        agreement[grains->pass - PASS_JOIN] * lengths)
        return;
    /* The larger takes the smaller, which keeps the trees shallow. */
    struct cell *large = a->atoms >= b->atoms ? a : b;
    struct cell *small = large == a ? b : a;
    small->parent = (uint32_t)(large - grains->cells) + 1;
    large->atoms += small->atoms;
    large->real += small->real;
    large->imaginary += small->imaginary;
}

static void join_neighbours(struct grains *grains, uint32_t index)
{
    if (grains->cells[index].atoms == 0)
        return;
    const uint32_t column = index % grains->columns;
    const bool at_right = column + 1 == grains->columns;
    const bool at_top = index / grains->columns + 1 == grains->rows;
    if (!at_right || grains->periodic)
        join(grains, index, at_right ? index - column : index + 1);
    if (!at_top || grains->periodic)
        join(grains, index, at_top ? column : index + grains->columns);
}

static void count_and_clear(struct grains *grains, struct cell *cell)
{
    if (!cell->parent && cell->atoms >= SMALLEST_GRAIN) {
        grains->found++;
        grains->found_atoms += cell->atoms;
        grains->found_biggest = MAX(grains->found_biggest, cell->atoms);
    }
    *cell = (struct cell){0};
}

bool grains_work(struct grains *grains, const sprite *sprites)
{
    const bool gathering = grains->pass == PASS_GATHER;
    const uint32_t total = gathering ? grains->atoms : grains->columns * grains->rows;
    const uint32_t first = grains->next;
    const uint32_t end = MIN(total, first + (gathering ? grains->atom_slice : grains->cell_slice));
    for (uint32_t i = first; i < end; i++) {
        if (gathering)
            gather(grains, sprites[i - first]);
        else if (grains->pass == PASS_COUNT)
            count_and_clear(grains, &grains->cells[i]);
        else
            join_neighbours(grains, i);
    }
    grains->next = end < total ? end : 0;
    if (end < total || grains->pass++ < PASS_COUNT)
        return false;

    grains->result = (struct grain_count){
        grains->found, grains->found ? (double)grains->found_biggest / grains->found_atoms : 0};
    grains->pass = PASS_GATHER;
    grains->found = grains->found_atoms = grains->found_biggest = 0;
    return true;
}

struct grain_count grains_result(const struct grains *grains)
{
    return grains->result;
}
