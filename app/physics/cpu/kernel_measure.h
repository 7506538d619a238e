/* A measurement, in three sweeps: each needs what the last found out about an atom's neighbours. */
#pragma once

#include <glib.h>
#include <math.h>

#include "app/physics/cpu/sweep.h"

#define UNORM_TOP 65535.0f
#define SNORM_TOP 32767.0f

enum { PAIR_FX, PAIR_FY, PAIR_DENSITY, PAIR_ENERGY, PAIR_VIRIAL, PAIR_CHANNELS };
enum { BOND_COUNT, BOND_ORDER_X, BOND_ORDER_Y, BOND_VX, BOND_VY, BOND_CHANNELS };
enum { AROUND_ORDER_X, AROUND_ORDER_Y, AROUND_HEAT, AROUND_LIKE, AROUND_CHANNELS };

LAW void add_to_sums(const struct task *task, const real *sums, const int *which, int count)
{
    UNROLLED
    for (int c = 0; c < count; c++)
        task->sums[which[c]] += vector_sum(sums[c]);
}

LAW planar block_velocity_now(const struct task *task, planar position, size_t slot)
{
    const struct strips *strips = task->strips;
    const planar force = load_planar(strips->fx, strips->fy, slot);
    return law_velocity_now(task->law, position, block_velocity(strips, slot),
                            law_planar(force.x * FORCE_UNIT, force.y * FORCE_UNIT));
}

/* Energy and virial are wanted only in total, so one atom of a pair takes it all. */
LAW void add_pair(pair_law law, struct pairs pairs, real *mine, real *theirs)
{
    add_force(law, pairs, mine, theirs);
    const real density = law_density(pairs.r2);
    mine[PAIR_DENSITY] += density;
    theirs[PAIR_DENSITY] += density;
    mine[PAIR_ENERGY] += law_pair_energy(law, pairs.r2);
    mine[PAIR_VIRIAL] += law_pair_force(law, pairs.r2) * pairs.r2;
}

LAW void add_pure_pair(const struct strips *strips, struct pairs pairs, real *mine, real *theirs)
{
    (void)strips;
    add_pair(law_one_kind(), pairs, mine, theirs);
}

LAW void add_mixed_pair(const struct strips *strips, struct pairs pairs, real *mine, real *theirs)
{
    add_pair(law_two_kinds(strips->matter, pairs.like), pairs, mine, theirs);
}

static void finish_pairs(const struct task *task, uint32_t row, const real *totals)
{
    const struct strips *strips = task->strips;
    const uint32_t end = strips->strip[row].first + strips->strip[row].count;
    real energy = {0};
    real virial = {0};
    for (uint32_t slot = strips->strip[row].first; slot < end; slot += LANES) {
        const ints filled = lanes_filled(slot, end);
        store(strips->fx + slot, totals[PAIR_FX]);
        store(strips->fy + slot, totals[PAIR_FY]);
        store(strips->density + slot, totals[PAIR_DENSITY] + law_density((real){0}));
        energy += law_pick(filled, totals[PAIR_ENERGY], 0.0f);
        virial += law_pick(filled, totals[PAIR_VIRIAL], 0.0f);
        totals += PAIR_CHANNELS;
    }
    task->sums[SUM_ENERGY] += vector_sum(energy);
    task->sums[SUM_VIRIAL] += vector_sum(virial) * FORCE_UNIT;
}

LAW struct sweep pair_sweep(bool mixed)
{
    return (struct sweep){.channels = PAIR_CHANNELS,
                          .shared_channels = PAIR_ENERGY,
                          .records_bonds = true,
                          .add = mixed ? add_mixed_pair : add_pure_pair,
                          .finish = finish_pairs};
}

static void measure_pairs(const struct task *task)
{
    if (task->strips->kind_bit)
        sweep_band(pair_sweep(true), task);
    else
        sweep_band(pair_sweep(false), task);
}

/* Gives each atom of a bonded pair the other's value, in one channel. */
LAW void exchange(const float *values, struct pairs pairs, real *mine, real *theirs)
{
    *mine += law_pick(pairs.bonded, load(values + pairs.theirs), 0.0f);
    *theirs += law_pick(pairs.bonded, load(values + pairs.mine), 0.0f);
}

LAW void add_bond(const struct strips *strips, struct pairs pairs, real *mine, real *theirs)
{
    const planar order = law_bond_order(strips->matter, pairs.apart, pairs.r2);
    const real both[] = {spread(1.0f), order.x, order.y};
    UNROLLED
    for (int c = 0; c < BOND_VX; c++) {
        mine[c] += law_pick(pairs.bonded, both[c], 0.0f);
        theirs[c] += law_pick(pairs.bonded, both[c], 0.0f);
    }
    exchange(strips->payload.vx, pairs, mine + BOND_VX, theirs + BOND_VX);
    exchange(strips->payload.vy, pairs, mine + BOND_VY, theirs + BOND_VY);
}

LAW real sprite_heats(const struct task *task, uint32_t slot, uint32_t count)
{
    const uint32_t *ids = task->strips->payload.id + slot;
    real heats = {0};
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++)
        heats[lane] = task->sprites[ids[lane < count ? lane : 0]].heat;
    return heats;
}

static void finish_bonds(const struct task *task, uint32_t row, const real *totals)
{
    const struct strips *strips = task->strips;
    const uint32_t end = strips->strip[row].first + strips->strip[row].count;
    static const int which[] = {SUM_HEAT, SUM_CRYSTALLINE, SUM_BONDS, SUM_LOOSE};
    real sums[4] = {0};
    for (uint32_t slot = strips->strip[row].first; slot < end; slot += LANES) {
        const real bonds = totals[BOND_COUNT];
        const planar order = law_order(
            strips->matter, law_planar(totals[BOND_ORDER_X], totals[BOND_ORDER_Y]), bonds);
        store(strips->bonds + slot, bonds);
        store(strips->order_x + slot, order.x);
        store(strips->order_y + slot, order.y);
        const real heat = law_heat(block_velocity(strips, slot),
                                   law_planar(totals[BOND_VX], totals[BOND_VY]), bonds);
        store(strips->heat + slot, heat);
        store(strips->old_heat + slot, sprite_heats(task, slot, end - slot));
        const real values[] = {
            heat,
            law_crystalline(order),
            bonds,
            law_pick(bonds < 1.5f, spread(1.0f), 0.0f),
        };
        UNROLLED
        for (int c = 0; c < 4; c++)
            sums[c] += law_pick(lanes_filled(slot, end), values[c], 0.0f);
        totals += BOND_CHANNELS;
    }
    add_to_sums(task, sums, which, 4);
}

static void measure_bonds(const struct task *task)
{
    sweep_band((struct sweep){.channels = BOND_CHANNELS,
                              .shared_channels = BOND_CHANNELS,
                              .bonds_only = true,
                              .add = add_bond,
                              .finish = finish_bonds},
               task);
}

LAW void add_order(const struct strips *strips, struct pairs pairs, real *mine, real *theirs)
{
    exchange(strips->order_x, pairs, mine + AROUND_ORDER_X, theirs + AROUND_ORDER_X);
    exchange(strips->order_y, pairs, mine + AROUND_ORDER_Y, theirs + AROUND_ORDER_Y);
    exchange(strips->old_heat, pairs, mine + AROUND_HEAT, theirs + AROUND_HEAT);
    mine[AROUND_LIKE] += law_pick(pairs.near & pairs.like, spread(2.0f), 0.0f); /* for both atoms */
}

/* Packs two 16-bit numbers from `least` to `top`, each smoothed with its half of `old`. */
LAW bits smooth_halves(bits old, planar fresh, float smoothing, float least, float top)
{
    const real low = law_real(least < 0 ? (bits)((ints)(old << 16) >> 16) : old & 0xffffU);
    const real high = law_real(least < 0 ? (bits)((ints)old >> 16) : old >> 16);
    const real halves[] = {law_smooth(low, fresh.x * top, smoothing),
                           law_smooth(high, fresh.y * top, smoothing)};
    return ((bits)vector_round(law_min(law_max(halves[0], least), top)) & 0xffffU) |
           (bits)vector_round(law_min(law_max(halves[1], least), top)) << 16;
}

/* In 2^-32 of a side. A periodic position wraps; a walled one saturates. */
LAW bits box_fraction(real position, float size, bool walls)
{
    const real fraction = position * (1 / size);
    const real inside = walls ? law_min(law_max(fraction, 0.0f), 1 - 0x1p-24f) : fraction;
    return (bits)vector_round(inside * 0x1p28f) << 4;
}

LAW void write_sprites(const struct task *task, uint32_t slot, uint32_t count, planar position,
                       planar order, planar state, real heat)
{
    sprite *sprites = task->sprites;
    const uint32_t *ids = task->strips->payload.id + slot;
    bits orders = {0};
    bits states = {0};
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) {
        orders[lane] = sprites[ids[(uint32_t)lane < count ? lane : 0]].order;
        states[lane] = sprites[ids[(uint32_t)lane < count ? lane : 0]].state;
    }
    orders = smooth_halves(orders, order, task->sprite_smoothing, -SNORM_TOP, SNORM_TOP);
    states = smooth_halves(states, state, task->sprite_smoothing, 0, UNORM_TOP);
    const bits x = box_fraction(position.x, task->law.width, task->law.walls) |
                   (load_bits(task->strips->positions.x + slot) & task->strips->kind_bit);
    const bits y = box_fraction(position.y, task->law.height, task->law.walls);
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (lane < count)
            sprites[ids[lane]] = (sprite){x[lane], y[lane], orders[lane], states[lane], heat[lane]};
}

static void finish_order(const struct task *task, uint32_t row, const real *totals)
{
    const struct strips *strips = task->strips;
    const uint32_t end = strips->strip[row].first + strips->strip[row].count;
    static const int which[] = {SUM_KINETIC, SUM_FIELD,    SUM_ORDERED,
                                SUM_ATOMS,   SUM_NEAR_LID, SUM_LIKE};
    real sums[6] = {0};
    for (uint32_t slot = strips->strip[row].first; slot < end;
         slot += LANES, totals += AROUND_CHANNELS) {
        const real bonds = load(strips->bonds + slot);
        const planar own = load_planar(strips->order_x, strips->order_y, slot);
        const planar order = law_averaged_order(
            law_planar(totals[AROUND_ORDER_X] + own.x, totals[AROUND_ORDER_Y] + own.y), bonds);
        const planar position = block_position(strips, row, slot);
        const real speed2 = law_norm2(block_velocity_now(task, position, slot));
        const real values[] = {
            speed2 * 0.5f,
            law_field_energy(task->law, position),
            law_crystalline(order),
            law_pick(speed2 + law_abs(position.y) < INFINITY, spread(1.0f), 0.0f),
            law_near_lid(task->law, position.y),
            totals[AROUND_LIKE],
        };
        UNROLLED
        for (int c = 0; c < 6; c++)
            sums[c] += law_pick(lanes_filled(slot, end), values[c], 0.0f);
        write_sprites(task, slot, end - slot, position, order,
                      law_planar(law_sqrt(speed2) * (1 / SPRITE_TOP_SPEED),
                                 load(strips->density + slot) * (1 / SPRITE_TOP_DENSITY)),
                      law_local_heat(load(strips->old_heat + slot), totals[AROUND_HEAT], bonds,
                                     load(strips->heat + slot), task->sprite_smoothing));
    }
    add_to_sums(task, sums, which, 6);
}

static void measure_order(const struct task *task)
{
    sweep_band((struct sweep){.channels = AROUND_CHANNELS,
                              .shared_channels = AROUND_LIKE,
                              .bonds_only = true,
                              .add = add_order,
                              .finish = finish_order},
               task);
}

static void read_atoms(const struct task *task, struct atom *atoms)
{
    const struct strips *strips = task->strips;
    const struct box box = strips->box;
    for (uint32_t row = task->band.first; row < task->band.end; row++) {
        const uint32_t end = strips->strip[row].first + strips->strip[row].count;
        for (uint32_t block = strips->strip[row].first; block < end; block += LANES) {
            const planar velocity =
                block_velocity_now(task, block_position(strips, row, block), block);
            for (uint32_t slot = block; slot < end && slot < block + LANES; slot++) {
                const double y = strips_y(strips, row, slot);
                atoms[strips->payload.id[slot]] = (struct atom){
                    .x = CLAMP(strips_x(strips, slot), 0, box.width),
                    .y = box.walls ? CLAMP(y, 0, box.height)
                                   : y - box.height * floor(y / box.height),
                    .vx = velocity.x[slot - block],
                    .vy = velocity.y[slot - block],
                    .fx = strips->fx[slot] * FORCE_UNIT,
                    .fy = strips->fy[slot] * FORCE_UNIT,
                    .kind = strips->positions.x[slot] & strips->kind_bit,
                };
            }
        }
    }
}
