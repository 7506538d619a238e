#include "app/physics/start.h"

#include <glib.h>
#include <math.h>

#include "app/physics/random.h"

struct box start_lattice_box(uint32_t columns, uint32_t rows, double density)
{
    const double spacing = sqrt(1 / (density * LATTICE_ROW_PITCH));
    return (struct box){.width = columns * spacing, .height = rows * spacing * LATTICE_ROW_PITCH};
}

/* Fills rows from the first atom's place, every other row shifted by half a spacing. */
static void fill_rows(struct system *system, uint32_t columns, double x, double y, double across,
                      double up)
{
    for (uint32_t i = 0; i < system->count; i++) {
        const uint32_t row = i / columns;
        system->atoms[i].x = x + (i % columns + 0.5 * (row % 2)) * across;
        system->atoms[i].y = y + row * up;
    }
}

struct system start_lattice(struct box box, uint32_t columns, uint32_t rows)
{
    struct system system = system_create(box, columns * rows);
    const double across = box.width / columns;
    const double up = box.height / rows;
    fill_rows(&system, columns, across / 4, up / 2, across, up);
    return system;
}

struct system start_even(struct box box, uint32_t count)
{
    struct system system = system_create(box, count);
    const double spacing = sqrt(box.width * box.height / count / LATTICE_ROW_PITCH);
    const double rows = 2 * fmax(round(box.height / (2 * spacing * LATTICE_ROW_PITCH)), 1);
    const uint32_t columns = (uint32_t)ceil(count / rows);
    const double across = box.width / columns, up = box.height / rows;
    fill_rows(&system, columns, across / 4, up / 2, across, up);
    return system;
}

struct system start_block(struct box box, uint32_t count, uint32_t columns, double spacing)
{
    struct system system = system_create(box, count);
    const double left = (box.width - (columns - 0.5) * spacing) / 2;
    fill_rows(&system, columns, left, 0.5, spacing, spacing * LATTICE_ROW_PITCH);
    return system;
}

uint32_t start_ice_columns(struct box box)
{
    return (uint32_t)((box.width - 1) / LATTICE_ROW_PITCH) + 1;
}

struct system start_ice(struct box box, uint32_t count, uint32_t columns)
{
    struct system system = system_create(box, count);
    system.model = &model_water;
    const double left = (box.width - (columns - 1) * LATTICE_ROW_PITCH) / 2;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t row = i / columns, column = i % columns;
        const bool upper = (row + column) % 2; /* its third arm points up, and else down */
        struct atom *atom = &system.atoms[i];
        atom->x = left + column * LATTICE_ROW_PITCH;
        atom->y = 0.5 + ICE_ROW_PITCH * row + 0.5 * upper;
        /* Which two arms are the hydrogens is left to chance, as it is in real ice. */
        atom->angle = (float)(G_PI * ((upper ? 0.5 : -0.5) + (double)(random_mix(i) % 3) * 2 / 3));
    }
    return system;
}

/* Each atom takes a random tile to itself and a random position in it, half a diameter from the
 * tile's edges. Unlike rejection sampling, that ends in linear time at any density. */
struct system start_gas(struct box box, uint32_t count, uint64_t seed)
{
    struct system system = system_create(box, count);
    const double side = fmax(1, sqrt(box.width * box.height / count) / 2);
    const uint32_t columns = (uint32_t)fmax(1, floor(box.width / side));
    const uint32_t rows = MAX((uint32_t)(box.height / side), (count + columns - 1) / columns);
    const double across = box.width / columns;
    const double up = box.height / rows;

    uint64_t state = random_mix(~seed);
    uint32_t placed = 0;
    for (uint32_t tile = 0, tiles = columns * rows; placed < count; tile++) {
        if (random_uniform(&state) * (tiles - tile) >= count - placed)
            continue;
        const uint32_t row = tile / columns;
        struct atom *atom = &system.atoms[placed++];
        atom->x = (tile % columns + 0.5) * across + (random_uniform(&state) - 0.5) * (across - 1);
        atom->y = (row + 0.5) * up + (random_uniform(&state) - 0.5) * fmax(up - 1, 0);
    }
    return system;
}

void start_as(struct system *system, const struct model *model, uint64_t seed)
{
    system->model = model;
    uint64_t state = random_mix(random_mix(seed) + 1);
    for (uint32_t i = 0, left = system->count / 2; model->kinds > 1 && i < system->count; i++) {
        const bool drawn = random_uniform(&state) * (system->count - i) < left;
        const bool ends_pair = model->order.unlike_only && i % 2 == 1;
        system->atoms[i].kind = ends_pair ? !system->atoms[i - 1].kind : drawn;
        left -= system->atoms[i].kind;
    }
}

void start_heat(struct system *system, double temperature, uint64_t seed)
{
    uint64_t state = random_mix(seed);
    double mean_x = 0;
    double mean_y = 0;
    double mean_square = 0;
    for (uint32_t i = 0; i < system->count; i++) {
        struct atom *atom = &system->atoms[i];
        const float speed = sqrtf(-2 * logf((float)(1 - random_uniform(&state))));
        const float angle = (float)(2 * G_PI * random_uniform(&state));
        atom->vx = speed * cosf(angle);
        atom->vy = speed * sinf(angle);
        mean_x += (double)atom->vx / system->count;
        mean_y += (double)atom->vy / system->count;
        mean_square += (double)speed * speed / system->count;
    }
    const double drawn = (mean_square - mean_x * mean_x - mean_y * mean_y) / 2;
    const double scale = system->count > 1 ? sqrt(temperature / drawn) : 0;
    for (uint32_t i = 0; i < system->count; i++) {
        struct atom *atom = &system->atoms[i];
        atom->vx = (float)((atom->vx - mean_x) * scale);
        atom->vy = (float)((atom->vy - mean_y) * scale);
    }
    /* A plane's two velocities have the right spread, and another atom's are independent. */
    const double inertia = system->model->inertia;
    for (uint32_t i = 0; inertia > 0 && i < system->count; i++)
        system->atoms[i].spin = (float)(system->atoms[(i + 1) % system->count].vx / sqrt(inertia));
}

struct system start_tiled(const struct system *tile, uint32_t across, uint32_t up)
{
    const struct box box = {across * tile->box.width, up * tile->box.height, false};
    struct system system = system_create(box, across * up * tile->count);
    system.model = tile->model;
    for (uint32_t i = 0; i < system.count; i++) {
        const uint32_t copy = i / tile->count;
        const uint32_t row = copy / across;
        struct atom *atom = &system.atoms[i];
        *atom = tile->atoms[i % tile->count];
        atom->x = fmin(atom->x + copy % across * tile->box.width, box.width);
        atom->y = fmin(atom->y + row * tile->box.height, box.height);
    }
    return system;
}
