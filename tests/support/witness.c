#include "tests/support/witness.h"

#include <complex.h>
#include <glib.h>
#include <math.h>

#ifndef CMPLX /* glibc 2.36 hides it from clang */
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#endif

#define RANGE 2.5
#define LATTICE 0.8      /* |psi6| of an atom with a lattice round it */
#define SEEN_LATTICE 0.7 /* the same once time has blurred it */
#define BLUR 0.55        /* what a look keeps of the last */
#define SAME_CRYSTAL 5.5 /* degrees */
#define DOUBTFUL 2.0
enum { SMALLEST_CLUSTER = 8 };

struct bond {
    uint32_t a, b;
    double mismatch;
};

/* Each atom's measures, and its node in a forest of clusters or crystals. */
struct site {
    double complex own, averaged, seen, flow;
    unsigned bonds, held_arms;
    uint32_t next_in_cell;
    uint32_t parent, size;
    double complex sum;
};

struct witness {
    const struct model *model;
    struct box box;
    uint32_t count;
    bool looked;
    double touching[2]; /* pairs of one kind, and of two */
    GArray *bonds;
    struct site sites[];
};

struct witness *witness_create(const struct model *model, struct box box, uint32_t atoms)
{
    struct witness *witness = g_malloc0(sizeof *witness + atoms * sizeof(struct site));
    *witness = (struct witness){model, box, atoms,
                                .bonds = g_array_new(FALSE, FALSE, sizeof(struct bond))};
    return witness;
}

void witness_destroy(struct witness *witness)
{
    if (witness)
        g_array_unref(witness->bonds);
    g_free(witness);
}

static double norm2(double complex z)
{
    return creal(z) * creal(z) + cimag(z) * cimag(z);
}

static double shortest(double way, double size, bool walls)
{
    return walls || fabs(way) < size / 2 ? way : way - copysign(size, way);
}

/* Returns the energy of a pair of water's molecules, and counts their bond. */
static double meet_water(struct site *sites, const struct atom *atoms, uint32_t a, uint32_t b,
                         double complex way)
{
    const double r = sqrt(norm2(way)), core = 0.75 * 0.75 * 0.75 / (r * r * r),
                 near = fmax(1 - r * r / (RANGE * RANGE), 0);
    const double round = 0.4 * core * core * core * core - 0.35 * near * near;
    if (fabs(r - 1) >= 0.25)
        return round;
    const double well = pow(1 - 16 * (r - 1) * (r - 1), 2);
    const double p = (1 + cos(3 * (atoms[a].angle - carg(way)))) / 2;
    const double q = (1 + cos(3 * (atoms[b].angle - carg(-way)))) / 2;
    const double strength = well * p * p * q * q;
    sites[a].held_arms += strength > 0.4;
    sites[b].held_arms += strength > 0.4;
    return round + 0.35 * well * (pow(1 - p, 4) + pow(1 - q, 4)) - strength;
}

/* Returns the pair's energy. */
static double meet(struct witness *witness, const struct atom *atoms, uint32_t a, uint32_t b)
{
    const struct box box = witness->box;
    const double complex way = CMPLX(shortest(atoms[b].x - atoms[a].x, box.width, box.walls),
                                     shortest(atoms[b].y - atoms[a].y, box.height, box.walls));
    const double r2 = norm2(way);
    const struct bond_order *order = &witness->model->order;
    const bool unlike = atoms[a].kind != atoms[b].kind;
    const bool touch = r2 < order->bond_length * order->bond_length;
    witness->touching[unlike] += touch;
    if (touch && (unlike || !order->unlike_only)) {
        const double complex twice = way * way / r2;
        const uint32_t ends[] = {a, b};
        for (int end = 0; end < 2; end++) {
            struct site *site = &witness->sites[ends[end]];
            site->bonds++;
            site->own += twice * twice * (order->symmetry == 4 ? 1 : twice);
            site->flow += CMPLX(atoms[ends[!end]].vx, atoms[ends[!end]].vy);
        }
        g_array_append_vals(witness->bonds, &(struct bond){.a = a, .b = b}, 1);
    }
    if (witness->model == &model_water)
        return meet_water(witness->sites, atoms, a, b, way);
    const struct lennard_jones law = unlike ? witness->model->unlike : witness->model->like;
    const double inverse2 = law.sigma * law.sigma / r2, inverse6 = inverse2 * inverse2 * inverse2;
    return r2 < RANGE * RANGE ? 4 * law.epsilon * inverse6 * (inverse6 - 1) : 0;
}

static double find_bonds(struct witness *witness, const struct atom *atoms)
{
    const int columns = (int)(witness->box.width / RANGE),
              rows = (int)(witness->box.height / RANGE);
    g_autofree uint32_t *last_in_cell =
        g_new0(uint32_t, (size_t)(columns * rows)); /* index plus one */
    double energy = 0;
    g_array_set_size(witness->bonds, 0);
    witness->touching[0] = witness->touching[1] = 0;
    for (uint32_t i = 0; i < witness->count; i++) {
        witness->sites[i] = (struct site){.seen = witness->sites[i].seen};
        const int column = MIN((int)(atoms[i].x / witness->box.width * columns), columns - 1);
        const int row = MIN((int)(atoms[i].y / witness->box.height * rows), rows - 1);
        for (int near = 0; near < 9; near++) {
            const int cell = (row + near / 3 - 1 + rows) % rows * columns +
                             (column + near % 3 - 1 + columns) % columns;
            for (uint32_t j = last_in_cell[cell]; j; j = witness->sites[j - 1].next_in_cell)
                energy += meet(witness, atoms, i, j - 1);
        }
        witness->sites[i].next_in_cell = last_in_cell[row * columns + column];
        last_in_cell[row * columns + column] = i + 1;
    }
    return energy;
}

/* A molecule is ice if it has three bonds, and so have two of its neighbours. */
static void average_order(struct witness *witness)
{
    const bool water = witness->model == &model_water;
    struct site *sites = witness->sites;
    for (struct site *site = sites; site < sites + witness->count; site++)
        if (water)
            site->own = site->held_arms >= 3;
        else
            site->averaged = site->own =
                site->bonds >= witness->model->order.fewest_bonds ? site->own / site->bonds : 0;
    for (guint i = 0; i < witness->bonds->len; i++) {
        const struct bond bond = g_array_index(witness->bonds, struct bond, i);
        sites[bond.a].averaged += sites[bond.b].own;
        sites[bond.b].averaged += sites[bond.a].own;
    }
    for (struct site *site = sites; site < sites + witness->count; site++) {
        site->averaged =
            water ? creal(site->own * site->averaged) >= 2 : site->averaged / (site->bonds + 1);
        site->seen = site->averaged + (witness->looked ? BLUR * (site->seen - site->averaged) : 0);
    }
    witness->looked = true;
}

static void plant_forest(struct witness *witness)
{
    for (uint32_t i = 0; i < witness->count; i++) {
        witness->sites[i].parent = i;
        witness->sites[i].size = 1;
        witness->sites[i].sum = witness->sites[i].seen;
    }
}

static struct site *root_of(struct witness *witness, uint32_t i)
{
    struct site *sites = witness->sites;
    while (sites[i].parent != i)
        i = sites[i].parent = sites[sites[i].parent].parent;
    return &sites[i];
}

static void unite(struct site *a, struct site *b)
{
    if (a == b)
        return;
    b->parent = a->parent;
    a->size += b->size;
    a->sum += b->sum;
}

/* The cosine of six times the angle between two lattices. */
static double agreement(double complex a, double complex b)
{
    return (creal(a) * creal(b) + cimag(a) * cimag(b)) / sqrt(norm2(a) * norm2(b));
}

static bool is_seen(const struct site *site)
{
    return norm2(site->seen) > SEEN_LATTICE * SEEN_LATTICE;
}

static int by_mismatch(const void *a, const void *b)
{
    const double first = ((const struct bond *)a)->mismatch,
                 second = ((const struct bond *)b)->mismatch;
    return (first > second) - (first < second);
}

/* What is too small to count is as docs/exhibit.md defines it. */
static void count_crystals(struct witness *witness, struct testimony *testimony)
{
    double seen = 0, typical = 0, counted = 0;
    for (uint32_t i = 0; i < witness->count; i++) {
        seen += is_seen(&witness->sites[i]);
        typical += is_seen(&witness->sites[i]) ? root_of(witness, i)->size : 0;
    }
    const double smallest = fmax(sqrt(witness->count) / 5, typical / fmax(seen, 1) / 50);
    for (uint32_t i = 0; i < witness->count; i++) {
        const struct site *site = &witness->sites[i];
        if (site->parent != i || site->size < smallest)
            continue;
        testimony->crystals++;
        counted += site->size;
        testimony->biggest = fmax(testimony->biggest, site->size);
    }
    testimony->biggest /= fmax(counted, 1);
}

static void join_within(struct witness *witness, size_t bonds, double degrees)
{
    const double least = cos(6 * degrees * G_PI / 180);
    for (size_t i = 0; i < bonds; i++) {
        const struct bond bond = g_array_index(witness->bonds, struct bond, i);
        struct site *a = root_of(witness, bond.a), *b = root_of(witness, bond.b);
        if (a != b && agreement(a->sum, b->sum) > least)
            unite(a, b);
    }
}

/* Atom by atom, the best matched bonds first, while the two sides' mean directions agree. */
static void grow_crystals(struct witness *witness, struct testimony *testimony)
{
    struct bond *bonds = (struct bond *)witness->bonds->data;
    size_t count = 0;
    for (guint i = 0; i < witness->bonds->len; i++) {
        const struct site *a = &witness->sites[bonds[i].a], *b = &witness->sites[bonds[i].b];
        if (is_seen(a) && is_seen(b))
            bonds[count++] = (struct bond){bonds[i].a, bonds[i].b, -agreement(a->seen, b->seen)};
    }
    if (count > 0)
        qsort(bonds, count, sizeof *bonds, by_mismatch);
    plant_forest(witness);
    struct testimony strict = {0}, loose = {0};
    join_within(witness, count, SAME_CRYSTAL / 3);
    join_within(witness, count, SAME_CRYSTAL - DOUBTFUL);
    count_crystals(witness, &strict);
    join_within(witness, count, SAME_CRYSTAL);
    join_within(witness, count, SAME_CRYSTAL);
    count_crystals(witness, testimony);
    join_within(witness, count, SAME_CRYSTAL + DOUBTFUL);
    count_crystals(witness, &loose);
    testimony->biggest_strictly = strict.biggest;
    testimony->biggest_loosely = loose.biggest;
}

struct testimony witness_look(struct witness *witness, const struct atom *atoms, struct disc disc)
{
    const double count = witness->count;
    struct testimony testimony = {.energy = find_bonds(witness, atoms) / count};
    average_order(witness);
    plant_forest(witness);
    for (guint i = 0; i < witness->bonds->len; i++) {
        const struct bond bond = g_array_index(witness->bonds, struct bond, i);
        unite(root_of(witness, bond.a), root_of(witness, bond.b));
    }
    double inside = 0, in_disc = 0, top = 0, lattice_heights = 0;
    for (uint32_t i = 0; i < witness->count; i++) {
        const struct site *site = &witness->sites[i];
        const double bonds = site->bonds, others = fmax(bonds, 1);
        const double complex own = CMPLX(atoms[i].vx, atoms[i].vy) - site->flow / others;
        testimony.heat += norm2(own) / 2 * others / (bonds + 1) / count;
        testimony.bonds += bonds / count;
        testimony.vapour += (root_of(witness, i)->size < SMALLEST_CLUSTER) / count;
        top = fmax(top, atoms[i].y);
        testimony.flow += norm2(CMPLX(atoms[i].vx, atoms[i].vy)) / 2 / count;
        const bool is_inside = bonds + 1 >= witness->model->order.symmetry;
        inside += is_inside;
        const bool in_lattice = is_inside && norm2(site->averaged) > LATTICE * LATTICE;
        testimony.order += in_lattice;
        testimony.height += atoms[i].y / count;
        lattice_heights += in_lattice * atoms[i].y;
        if (norm2(CMPLX(atoms[i].x - disc.x, atoms[i].y - disc.y)) < disc.radius * disc.radius) {
            in_disc++;
            testimony.disc_order += is_seen(site);
        }
    }
    testimony.density = count / (witness->box.width * top);
    testimony.lattice_height = lattice_heights / fmax(testimony.order, 1);
    testimony.energy += testimony.heat * (witness->model == &model_water ? 1.5 : 1);
    testimony.flow -= testimony.heat;
    testimony.like = witness->touching[0] / fmax(witness->touching[0] + witness->touching[1], 1);
    testimony.order /= fmax(inside, count / 5);
    testimony.disc_order /= fmax(in_disc, 1);
    testimony.disc_density = in_disc / fmax(G_PI * disc.radius * disc.radius, 1);
    grow_crystals(witness, &testimony);
    return testimony;
}
