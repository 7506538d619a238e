/* Crystalline atoms are gathered into cells, and touching cells are joined into regions while the
 * regions' mean orientations agree. Judging by means stops a gentle bend from chaining crystals of
 * plainly different colours into one. */
#include "app/visitor/exhibit/grains.h"

#include <glib.h>
#include <math.h>

/* Coarse cells bridge the specks of disorder in a warm sheet; fine ones keep small drops apart. */
#define SHEET_CELL 2.0
#define DROP_CELL 1.5
#define SHEET_DENSITY 0.6
#define COLOURED_ORDER 0.7f /* from which the picture shows an atom in its crystal's colour */
/* What the eye takes for a speck: fewer atoms than this many times the square root of them all,
 * or than this share of the crystal that a typical atom is in. */
#define SPECK_OF_ALL 0.2
#define SPECK_OF_TYPICAL 0.02
#define LEAST_SLICE 5000
#define MOST_SLICES 32

/* Cosines of six times the angle between lattices: 1.5, 2.5, 3.5, 4.5 and twice 5.5 degrees. Square
 * lattices, with four times the angle, may differ by half as much again, as their colours do. The
 * closest matches are joined first, so the outcome hardly depends on the order of the cells. */
static const float agreement[] = {0.988f, 0.966f, 0.934f, 0.891f, 0.839f, 0.839f};

enum { PASS_GATHER, PASS_JOIN, PASS_WEIGH = PASS_JOIN + G_N_ELEMENTS(agreement), PASS_COUNT };

/* Each region is a tree of cells, whose root holds the totals. */
struct cell {
    uint32_t parent; /* index plus one; 0 in a root */
    uint32_t atoms;
    float real, imaginary; /* sum of the atoms' order */
};

struct grains {
    uint32_t atoms, columns, rows;
    uint32_t atom_slice, cell_slice;
    struct box box;
    struct finger probe;
    unsigned pass;
    uint32_t next; /* atom or cell in this pass */
    struct tally {
        double atoms, squares; /* sums over the regions, of their sizes and of those squared */
        uint32_t crystals, crystal_atoms, biggest;
        uint32_t probed, probed_coloured;
    } tally;
    struct grain_count result;
    struct cell cells[];
};

struct grains *grains_create(struct box box, uint32_t atoms)
{
    const double side = atoms > SHEET_DENSITY * box.width * box.height ? SHEET_CELL : DROP_CELL;
    const uint32_t columns = (uint32_t)ceil(box.width / side);
    const uint32_t rows = (uint32_t)ceil(box.height / side);
    struct grains *grains = g_malloc0(sizeof *grains + sizeof(struct cell) * columns * rows);
    *grains = (struct grains){
        .atoms = atoms,
        .columns = columns,
        .rows = rows,
        .atom_slice = MAX(LEAST_SLICE, atoms / MOST_SLICES + 1),
        .cell_slice = 4 * MAX(LEAST_SLICE, columns * rows / MOST_SLICES),
        .box = box,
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

void grains_aim_probe(struct grains *grains, struct finger finger)
{
    grains->probe = finger;
}

static void probe(struct grains *grains, sprite atom, bool coloured)
{
    const double x = atom.x * 0x1p-32 * grains->box.width - grains->probe.x;
    const double y = atom.y * 0x1p-32 * grains->box.height - grains->probe.y;
    if (x * x + y * y >= grains->probe.radius * grains->probe.radius)
        return;
    grains->tally.probed++;
    grains->tally.probed_coloured += coloured;
}

static void gather(struct grains *grains, sprite atom)
{
    const float real = (float)(int16_t)(atom.order & 0xffff) / INT16_MAX;
    const float imaginary = (float)(int16_t)(atom.order >> 16) / INT16_MAX;
    const bool coloured = real * real + imaginary * imaginary > COLOURED_ORDER * COLOURED_ORDER;
    if (grains->probe.radius > 0)
        probe(grains, atom, coloured);
    if (!coloured)
        return;
    const uint64_t column = ((uint64_t)atom.x * grains->columns) >> 32;
    const uint64_t row = ((uint64_t)atom.y * grains->rows) >> 32;
    struct cell *cell = &grains->cells[row * grains->columns + column];
    /* A cell astride a boundary takes one side; a blend would be a crystal that is not there. */
    if (real * cell->real + imaginary * cell->imaginary < 0.3f * (float)cell->atoms)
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
    static const int ahead[][2] = {{1, 0}, {-1, 1}, {0, 1}, {1, 1}};
    const int columns = (int)grains->columns, rows = (int)grains->rows;
    const int own_column = (int)index % columns, own_row = (int)index / columns;
    for (size_t i = 0; i < G_N_ELEMENTS(ahead); i++) {
        int column = own_column + ahead[i][0], row = own_row + ahead[i][1];
        if (column < 0 || column == columns || row == rows) {
            if (grains->box.walls)
                continue;
            column = (column + columns) % columns;
            row %= rows;
        }
        join(grains, index, (uint32_t)(row * columns + column));
    }
}

static void weigh(struct tally *tally, const struct cell *cell)
{
    const double atoms = cell->parent ? 0 : cell->atoms;
    tally->atoms += atoms;
    tally->squares += atoms * atoms;
}

static void count_and_clear(struct grains *grains, struct cell *cell)
{
    struct tally *tally = &grains->tally;
    if (!cell->parent && cell->atoms >= SPECK_OF_ALL * sqrt(grains->atoms) &&
        cell->atoms * tally->atoms >= SPECK_OF_TYPICAL * tally->squares) {
        tally->crystals++;
        tally->crystal_atoms += cell->atoms;
        tally->biggest = MAX(tally->biggest, cell->atoms);
    }
    *cell = (struct cell){0};
}

/* Does up to `most` atoms or cells of the pass in hand, and returns how many. */
static uint32_t work_on_pass(struct grains *grains, const sprite *sprites, uint32_t most)
{
    const bool gathering = grains->pass == PASS_GATHER;
    const uint32_t total = gathering ? grains->atoms : grains->columns * grains->rows;
    const uint32_t first = grains->next;
    const uint32_t end = MIN(total, first + most);
    for (uint32_t i = first; i < end; i++) {
        if (gathering)
            gather(grains, sprites[i - first]);
        else if (grains->pass == PASS_WEIGH)
            weigh(&grains->tally, &grains->cells[i]);
        else if (grains->pass == PASS_COUNT)
            count_and_clear(grains, &grains->cells[i]);
        else
            join_neighbours(grains, i);
    }
    grains->next = end < total ? end : 0;
    grains->pass += end == total;
    return end - first;
}

bool grains_work(struct grains *grains, const sprite *sprites)
{
    if (grains->pass == PASS_GATHER)
        work_on_pass(grains, sprites, grains->atom_slice);
    else
        for (uint32_t left = grains->cell_slice; left > 0 && grains->pass <= PASS_COUNT;)
            left -= work_on_pass(grains, NULL, left);
    if (grains->pass <= PASS_COUNT)
        return false;

    const struct tally tally = grains->tally;
    const double area = G_PI * grains->probe.radius * grains->probe.radius;
    grains->result = (struct grain_count){
        .count = tally.crystals,
        .biggest = (double)tally.biggest / MAX(tally.crystal_atoms, 1),
        .probed_density = area > 0 ? tally.probed / area : 0,
        .probed_order = (double)tally.probed_coloured / MAX(tally.probed, 1),
    };
    grains->pass = PASS_GATHER;
    grains->tally = (struct tally){0};
    return true;
}

struct grain_count grains_result(const struct grains *grains)
{
    return grains->result;
}
