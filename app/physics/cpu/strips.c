#include "app/physics/cpu/strips.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

#include "app/physics/cpu/worker_pool.h"
#include "shaders/shared.h"

/* Covers the rounding in displacements and distances. */
#define SAFETY 1e-3f
#define FEW_KEYS 32 /* up to this many arrivals are sorted by insertion */

static uint32_t round_up(uint32_t count, uint32_t lanes)
{
    return (count + lanes - 1) & ~(lanes - 1);
}

/* Takes the next array from the strips' one allocation, or before that exists only counts its size.
 * Its odd number of cache lines keeps equal slots of different arrays in different cache sets. */
static void *carve(struct strips *strips, size_t count, size_t size)
{
    void *array = strips->memory ? (char *)strips->memory + strips->memory_bytes : NULL;
    strips->memory_bytes += ((count * size / CACHE_LINE + 1) | 1) * CACHE_LINE;
    return array;
}

static void carve_rotors(struct strips *strips)
{
    struct rotors *both[] = {&strips->rotors, &strips->next_rotors};
    for (size_t i = 0; i < G_N_ELEMENTS(both); i++) {
        both[i]->angle = carve(strips, strips->slots, sizeof(uint32_t));
        both[i]->spin = carve(strips, strips->slots, sizeof(float));
        both[i]->arms_x = carve(strips, strips->slots, sizeof(float));
        both[i]->arms_y = carve(strips, strips->slots, sizeof(float));
    }
    strips->torque = carve(strips, strips->slots, sizeof(float));
    strips->sprite_angle = carve(strips, strips->slots, sizeof(uint32_t));
}

static void carve_arrays(struct strips *strips)
{
    strips->memory_bytes = 0;
    strips->strip = carve(strips, strips->rows + 1, sizeof(struct strip));
    strips->displacement = carve(strips, strips->rows, sizeof(struct displacement));
    float **reals[] = {&strips->positions.y,
                       &strips->next_positions.y,
                       &strips->payload.vx,
                       &strips->payload.vy,
                       &strips->next_payload.vx,
                       &strips->next_payload.vy,
                       &strips->fx,
                       &strips->fy,
                       &strips->density,
                       &strips->bonds,
                       &strips->order_x,
                       &strips->order_y,
                       &strips->heat,
                       &strips->old_heat,
                       &strips->anchor_y};
    for (size_t i = 0; i < G_N_ELEMENTS(reals); i++)
        *reals[i] = carve(strips, strips->slots, sizeof(float));
    uint32_t **words[] = {&strips->positions.x,     &strips->next_positions.x, &strips->payload.id,
                          &strips->next_payload.id, &strips->leavers,          &strips->arrivals};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        *words[i] = carve(strips, strips->slots, sizeof(uint32_t));
    strips->anchor_x = carve(strips, strips->slots, sizeof(int32_t));
    strips->next_anchor_x = carve(strips, strips->slots, sizeof(int32_t));
    for (int kind = 0; kind < RUN_KINDS; kind++) {
        strips->runs[kind] = carve(strips, strips->slots / strips->lanes, sizeof(struct run));
        strips->bond_runs[kind] = carve(strips, strips->slots / strips->lanes, sizeof(struct run));
    }
    if (strips->per_root_inertia > 0)
        carve_rotors(strips);
}

static void load_rotor(struct strips *strips, uint32_t slot, const struct atom *atom)
{
    const double angle = remainder(atom->angle, 2 * G_PI);
    strips->rotors.angle[slot] = (uint32_t)llrint(angle / ANGLE_UNIT);
    strips->rotors.spin[slot] = atom->spin / strips->per_root_inertia;
    strips->rotors.arms_x[slot] = (float)cos(3 * angle);
    strips->rotors.arms_y[slot] = (float)sin(3 * angle);
}

/* All atoms start as leavers of the first strip. */
static void load(struct strips *strips, const struct system *system)
{
    strips->strip[0] = (struct strip){.count = system->count, .leaver_count = system->count};
    for (uint32_t i = 0; i < system->count; i++) {
        const struct atom *atom = &system->atoms[i];
        const uint32_t row = MIN((uint32_t)(atom->y / strips->height), strips->rows - 1);
        const uint32_t x = (uint32_t)llrint((atom->x + strips->margin) / strips->unit);
        strips->positions.x[i] = (x & ~strips->kind_bit) | (atom->kind & strips->kind_bit);
        strips->positions.y[i] = (float)(atom->y - row * strips->height);
        strips->payload.vx[i] = atom->vx;
        strips->payload.vy[i] = atom->vy;
        strips->payload.id[i] = i;
        strips->anchor_x[i] = ~(int32_t)row;
        strips->leavers[i] = i;
        if (strips->per_root_inertia > 0)
            load_rotor(strips, i, atom);
    }
}

void strips_init(struct strips *strips, const struct system *system, uint32_t lanes, double skin)
{
    const struct box box = system->box;
    const double least = CUTOFF + skin;
    const double rows = box.walls ? ceil(box.height / least) : fmax(1, floor(box.height / least));
    const double margin = box.walls ? WALL_MARGIN : 0;
    *strips = (struct strips){
        .box = box,
        .matter = model_law(system->model),
        .kind_bit = system->model->kinds > 1 ? KIND_BIT : 0,
        .lanes = lanes,
        .rows = (uint32_t)rows,
        .height = box.walls ? least : box.height / rows,
        .unit = (box.width + 2 * margin) * 0x1p-32,
        .margin = margin,
        .slots = round_up(system->count, lanes) + 3 * lanes * MIN((uint32_t)rows, system->count),
    };
    if (system->model->inertia > 0)
        strips->per_root_inertia = (float)(1 / sqrt(system->model->inertia));
    carve_arrays(strips);
    strips->memory = g_aligned_alloc0(1, strips->memory_bytes, CACHE_LINE);
    carve_arrays(strips);
    load(strips, system);
}

void strips_finish(struct strips *strips)
{
    g_aligned_free(strips->memory);
}

void strips_mark_leaver(struct strips *strips, uint32_t row, uint32_t slot)
{
    const int64_t rows = strips->rows;
    float *y = &strips->positions.y[slot];
    /* An atom whose y is NaN or absurd keeps its strip; the next measurement reports it. */
    int64_t rise = fabsf(*y) < 1e9f ? (int64_t)floor(*y / strips->height) : 0;
    if (strips->box.walls)
        rise = CLAMP(row + rise, 0, rows - 1) - row;
    *y = (float)(*y - (double)rise * strips->height);
    int64_t destination = row + rise;
    if (destination < 0 || destination >= rows)
        destination = (destination % rows + rows) % rows;

    struct strip *strip = &strips->strip[row];
    strips->anchor_x[slot] = ~(int32_t)destination;
    strips->leavers[strip->first + strip->leaver_count++] = slot;
}

/* Counts the leavers by destination, and with `arrivals` also lists them there. */
static void route_leavers(struct strips *strips, uint32_t *arrivals)
{
    for (uint32_t row = 0; row < strips->rows; row++) {
        const struct strip *from = &strips->strip[row];
        for (uint32_t i = 0; i < from->leaver_count; i++) {
            const uint32_t slot = strips->leavers[from->old_first + i];
            struct strip *to = &strips->strip[~strips->anchor_x[slot]];
            if (arrivals)
                arrivals[to->arrivals_first + to->arrival_count] = slot;
            to->arrival_count++;
        }
    }
}

void strips_lay_out(struct strips *strips)
{
    for (uint32_t row = 0; row < strips->rows; row++) {
        struct strip *strip = &strips->strip[row];
        strip->old_first = strip->first;
        strip->old_count = strip->count;
        strip->arrival_count = 0;
    }
    route_leavers(strips, NULL);

    uint32_t slot = 0;
    uint32_t arrivals = 0;
    strips->longest = 0;
    for (uint32_t row = 0; row < strips->rows; row++) {
        struct strip *strip = &strips->strip[row];
        strip->count += strip->arrival_count - strip->leaver_count;
        strip->first = strip->count ? slot + strips->lanes : 0;
        slot += strip->count ? round_up(strip->count, strips->lanes) + 2 * strips->lanes : 0;
        strip->arrivals_first = arrivals;
        arrivals += strip->arrival_count;
        strip->arrival_count = 0;
        strips->longest = MAX(strips->longest, strip->count);
    }
    route_leavers(strips, strips->arrivals);
}

static int compare_keys(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Puts `key` among `count` sorted keys; quick if it belongs near the end. */
static inline void insert_key(uint64_t *keys, size_t count, uint64_t key)
{
    for (; count > 0 && keys[count - 1] > key; count--)
        keys[count] = keys[count - 1];
    keys[count] = key;
}

/* Sorts the strip's atoms by keys that hold x in the high half and the old slot in the low. Those
 * that stayed are nearly in order, so insertion is quickest; the arrivals are then merged in. */
static void order_keys(const struct strips *strips, const struct strip *strip, uint64_t *keys)
{
    const uint32_t *x = strips->positions.x;
    const int32_t *anchor_x = strips->anchor_x;
    size_t stayed = 0;
    for (size_t slot = strip->old_first, end = slot + strip->old_count; slot < end; slot++)
        if (anchor_x[slot] >= 0)
            insert_key(keys, stayed++, (uint64_t)x[slot] << 32 | slot);

    uint64_t *arrived = keys + strip->count;
    const size_t count = strip->arrival_count;
    for (size_t i = 0; i < count; i++) {
        const uint32_t slot = strips->arrivals[strip->arrivals_first + i];
        arrived[i] = (uint64_t)x[slot] << 32 | slot;
        if (count <= FEW_KEYS)
            insert_key(arrived, i, arrived[i]);
    }
    if (count > FEW_KEYS)
        qsort(arrived, count, sizeof *arrived, compare_keys);

    for (size_t left = count; left > 0; left--) {
        const uint64_t key = arrived[left - 1];
        for (; stayed > 0 && keys[stayed - 1] > key; stayed--)
            keys[stayed - 1 + left] = keys[stayed - 1];
        keys[stayed + left - 1] = key;
    }
}

static void vacate(struct strips *strips, uint32_t first, uint32_t end, int32_t anchor_x)
{
    for (uint32_t slot = first; slot < end; slot++) {
        strips->next_positions.y[slot] = VACANT_Y;
        strips->next_payload.vx[slot] = strips->next_payload.vy[slot] = 0;
        strips->next_anchor_x[slot] = anchor_x;
    }
}

static void sort_rotors(struct strips *strips, const struct strip *strip, const uint64_t *keys)
{
    const struct rotors from = strips->rotors, to = strips->next_rotors;
    for (size_t i = 0, slot = strip->first; i < strip->count; i++, slot++) {
        const uint32_t old = (uint32_t)keys[i];
        to.angle[slot] = from.angle[old];
        to.spin[slot] = from.spin[old];
        to.arms_x[slot] = from.arms_x[old];
        to.arms_y[slot] = from.arms_y[old];
    }
}

static void sort_strip(struct strips *strips, const struct strip *strip, uint64_t *keys)
{
    order_keys(strips, strip, keys);
    if (strips->per_root_inertia > 0)
        sort_rotors(strips, strip, keys);
    const struct positions from = strips->positions;
    const struct positions to = strips->next_positions;
    const struct payload payload = strips->payload;
    const struct payload next = strips->next_payload;
    for (size_t i = 0, slot = strip->first, count = strip->count; i < count; i++, slot++) {
        const uint32_t old = (uint32_t)keys[i];
        to.x[slot] = (uint32_t)(keys[i] >> 32);
        to.y[slot] = from.y[old];
        next.vx[slot] = payload.vx[old];
        next.vy[slot] = payload.vy[old];
        next.id[slot] = payload.id[old];
    }

    const uint32_t end = strip->first + strip->count;
    int32_t *anchor_x = strips->next_anchor_x;
    for (uint32_t slot = strip->first; slot < end; slot++)
        anchor_x[slot] = (int32_t)(to.x[slot] >> ANCHOR_SHIFT);
    memcpy(strips->anchor_y + strip->first, to.y + strip->first, strip->count * sizeof(float));
    vacate(strips, strip->first - strips->lanes, strip->first, ANCHOR_BEFORE);
    vacate(strips, end, round_up(end, strips->lanes) + strips->lanes, ANCHOR_AFTER);
}

void strips_sort(struct strips *strips, struct band band, uint64_t *keys)
{
    for (uint32_t row = band.first; row < band.end; row++)
        if (strips->strip[row].count > 0)
            sort_strip(strips, &strips->strip[row], keys);
}

void strips_swap_positions(struct strips *strips)
{
    const struct positions positions = strips->positions;
    strips->positions = strips->next_positions;
    strips->next_positions = positions;
    const struct rotors rotors = strips->rotors;
    strips->rotors = strips->next_rotors;
    strips->next_rotors = rotors;
}

void strips_swap_all(struct strips *strips)
{
    strips_swap_positions(strips);
    int32_t *anchor_x = strips->anchor_x;
    strips->anchor_x = strips->next_anchor_x;
    strips->next_anchor_x = anchor_x;
    const struct payload payload = strips->payload;
    strips->payload = strips->next_payload;
    strips->next_payload = payload;
}

/* Two atoms that no run pairs were, at the last sort, in one of three cases: in the same or
 * adjacent strips and more than the cutoff plus the skin apart in x; in adjacent strips and trimmed
 * by their distance; or with a whole strip between them. The tests below check in turn that none of
 * these gaps can have shrunk to the cutoff. */
bool strips_runs_valid(const struct strips *strips)
{
    const float across = strips->skin - SAFETY;
    const float upward = (float)strips->height - CUTOFF - SAFETY;
    const uint32_t rows = strips->rows;
    struct displacement second_below = strips->displacement[(2 * rows - 2) % rows];
    struct displacement below = strips->displacement[rows - 1];
    if (strips->box.walls)
        second_below = below = (struct displacement){0};
    for (uint32_t row = 0; row < rows; row++) {
        const struct displacement here = strips->displacement[row];
        if (MAX(here.left, below.left) + MAX(here.right, below.right) > across ||
            here.distance + below.distance > strips->skin * TRIM_SKINS - SAFETY ||
            here.down + second_below.up > upward || here.up > upward)
            return false;
        second_below = below;
        below = here;
    }
    return true;
}

void strips_share_out(const struct strips *strips, struct band *bands, unsigned count)
{
    uint64_t total = 0;
    for (uint32_t row = 0; row < strips->rows; row++)
        total += strips->strip[row].work;
    uint64_t done = 0;
    uint32_t row = 0;
    for (unsigned i = 0; i < count; i++) {
        bands[i].first = row;
        while (row < strips->rows && done + strips->strip[row].work / 2 <= total * (i + 1) / count)
            done += strips->strip[row++].work;
        bands[i].end = row;
    }
}
