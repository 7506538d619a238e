/* The step and the measurement of water. They add the arms' forces and the turning to what round
 * atoms have, and leave the rest to their kernels. */
#pragma once

#include "app/physics/cpu/kernel_measure.h"
#include "app/physics/cpu/kernel_step.h"
#include "shaders/water.h"

/* The share of a sprite's smoothing that its angle gets: enough to steady it, with little lag. */
#define ANGLE_SMOOTHING 0.8f
/* Ice always has some bonds stretched. With this, two whole molecules in three pass CRYSTAL_ORDER.
 */
#define ICE_ORDER 1.25f

enum { WATER_FX, WATER_FY, WATER_TORQUE, WATER_STEP_CHANNELS };
enum { WATER_DENSITY = WATER_STEP_CHANNELS, WATER_ENERGY, WATER_VIRIAL, WATER_PAIR_CHANNELS };
enum { WATER_NEIGHBOURS, WATER_BONDS, WATER_VX, WATER_VY, WATER_BOND_CHANNELS };

LAW water_bond bond_of(const struct strips *strips, struct pairs pairs)
{
    const struct rotors rotors = strips->rotors;
    return law_water_bond(pairs.apart, pairs.r2,
                          load_planar(rotors.arms_x, rotors.arms_y, pairs.mine),
                          load_planar(rotors.arms_x, rotors.arms_y, pairs.theirs));
}

/* Most diagonals hold no pair that is near enough for the arms to matter. */
LAW water_bond add_water_forces(const struct strips *strips, struct pairs pairs, real *mine,
                                real *theirs)
{
    water_bond bond = {0};
    const real round = law_water_force(pairs.r2);
    planar force = law_planar(round * pairs.apart.x, round * pairs.apart.y);
    if (law_any(pairs.r2 < WATER_BOND_REACH2)) {
        bond = bond_of(strips, pairs);
        force = law_planar(force.x + bond.force.x, force.y + bond.force.y);
        mine[WATER_TORQUE] += bond.mine;
        theirs[WATER_TORQUE] += bond.theirs;
    }
    mine[WATER_FX] += force.x;
    mine[WATER_FY] += force.y;
    theirs[WATER_FX] -= force.x;
    theirs[WATER_FY] -= force.y;
    bond.force = force;
    return bond;
}

LAW void add_water_step(const struct strips *strips, struct pairs pairs, real *mine, real *theirs)
{
    add_water_forces(strips, pairs, mine, theirs);
}

/* Leaves a block's forces where a measurement would, with the glass's pull among them. */
LAW void store_water_forces(const struct task *task, uint32_t row, uint32_t slot,
                            const real *totals)
{
    const struct strips *strips = task->strips;
    const planar wetting = law_wetting_force(task->law, block_position(strips, row, slot));
    store(strips->fx + slot, (totals[WATER_FX] + wetting.x) * (1 / FORCE_UNIT));
    store(strips->fy + slot, (totals[WATER_FY] + wetting.y) * (1 / FORCE_UNIT));
    store(strips->torque + slot, totals[WATER_TORQUE] * strips->per_root_inertia);
}

static void turn_strip(const struct task *task, uint32_t row)
{
    const struct strips *strips = task->strips;
    const struct rotors now = strips->rotors, next = strips->next_rotors;
    const step_law law = task->law;
    const uint32_t end = strips->strip[row].first + strips->strip[row].count;
    for (uint32_t slot = strips->strip[row].first; slot < end; slot += LANES) {
        const bits index = (bits)lane_numbers() + slot;
        real spin = load(now.spin + slot);
        for (uint32_t number = 0; number < law.finger_count; number++)
            spin = law_finger_spin(law, task->fingers[number], number, index,
                                   block_position(strips, row, slot), spin);
        const motion turn = law_turn(law, index, spin, load(strips->torque + slot));
        const bits angle =
            load_bits(now.angle + slot) +
            (bits)vector_round(turn.shift.x * (strips->per_root_inertia / (float)ANGLE_UNIT));
        const planar arms = law_direction(law_real(angle + angle + angle) * (float)ANGLE_UNIT);
        store(next.angle + slot, (real)angle);
        store(next.spin + slot, law_pick(lanes_filled(slot, end), turn.velocity.x, 0.0f));
        store(next.arms_x + slot, arms.x);
        store(next.arms_y + slot, arms.y);
    }
}

static void step_water_measured(const struct task *task)
{
    for (uint32_t row = task->band.first; row < task->band.end; row++)
        turn_strip(task, row);
    step_measured(task);
}

static void finish_water_step(const struct task *task, uint32_t row, const real *totals)
{
    const struct strip strip = task->strips->strip[row];
    for (uint32_t slot = strip.first; slot < strip.first + strip.count;
         slot += LANES, totals += WATER_STEP_CHANNELS)
        store_water_forces(task, row, slot, totals);
}

/* A band's forces are its own to write, and moving writes nothing that another band reads. */
static void step_water(const struct task *task)
{
    sweep_band((struct sweep){.channels = WATER_STEP_CHANNELS,
                              .shared_channels = WATER_STEP_CHANNELS,
                              .add = add_water_step,
                              .finish = finish_water_step},
               task);
    step_water_measured(task);
}

LAW void add_water_pair(const struct strips *strips, struct pairs pairs, real *mine, real *theirs)
{
    const water_bond bond = add_water_forces(strips, pairs, mine, theirs);
    const real density = law_density(pairs.r2);
    mine[WATER_DENSITY] += density;
    theirs[WATER_DENSITY] += density;
    mine[WATER_ENERGY] += law_water_energy(pairs.r2) + bond.energy;
    mine[WATER_VIRIAL] += bond.force.x * pairs.apart.x + bond.force.y * pairs.apart.y;
}

static void finish_water_pairs(const struct task *task, uint32_t row, const real *totals)
{
    const struct strips *strips = task->strips;
    const uint32_t end = strips->strip[row].first + strips->strip[row].count;
    static const int which[] = {SUM_ENERGY, SUM_VIRIAL, SUM_FIELD};
    real sums[3] = {0};
    for (uint32_t slot = strips->strip[row].first; slot < end;
         slot += LANES, totals += WATER_PAIR_CHANNELS) {
        store_water_forces(task, row, slot, totals);
        store(strips->density + slot, totals[WATER_DENSITY] + law_density((real){0}));
        const real values[] = {totals[WATER_ENERGY], totals[WATER_VIRIAL],
                               law_wetting_energy(task->law, block_position(strips, row, slot))};
        for (int c = 0; c < 3; c++)
            sums[c] += law_pick(lanes_filled(slot, end), values[c], 0.0f);
    }
    add_to_sums(task, sums, which, 3);
}

static void measure_water_pairs(const struct task *task)
{
    sweep_band((struct sweep){.channels = WATER_PAIR_CHANNELS,
                              .shared_channels = WATER_ENERGY,
                              .records_bonds = true,
                              .add = add_water_pair,
                              .finish = finish_water_pairs},
               task);
}

LAW void add_water_bond(const struct strips *strips, struct pairs pairs, real *mine, real *theirs)
{
    const real both[] = {
        law_pick(pairs.r2 < BOND_LENGTH * BOND_LENGTH, spread(1.0f), 0.0f),
        law_pick(bond_of(strips, pairs).strength > WATER_BONDED, spread(1.0f), 0.0f),
    };
    for (int c = 0; c < WATER_VX; c++) {
        mine[c] += both[c];
        theirs[c] += both[c];
    }
    exchange(strips->payload.vx, pairs, mine + WATER_VX, theirs + WATER_VX);
    exchange(strips->payload.vy, pairs, mine + WATER_VY, theirs + WATER_VY);
}

LAW real block_spin_now(const struct task *task, size_t slot)
{
    return law_spin_now(task->law, load(task->strips->rotors.spin + slot),
                        load(task->strips->torque + slot));
}

/* A molecule turns by radians between pictures. Its arms are alike, so its sprite can follow the
 * nearest of three angles, and then turns slowly enough to be watched. */
static uint32_t sprite_angle(const struct task *task, uint32_t slot)
{
    const uint32_t angle = task->strips->rotors.angle[slot];
    if (task->sprite_smoothing == 0)
        return angle;
    const uint32_t old = task->sprites[task->strips->payload.id[slot]].y
                         << (32 - SPRITE_ANGLE_BITS);
    const float way = (float)(int32_t)(3 * (angle - old)) / 3;
    return old + (uint32_t)(int32_t)(way * (1 - ANGLE_SMOOTHING * task->sprite_smoothing));
}

/* A molecule's order is ICE_ORDER with three bonds, and else 0. Ice has fewer neighbours than the
 * liquid, so in the sum of bonds, which tells both from steam, a bonded neighbour counts twice. */
static void finish_water_bonds(const struct task *task, uint32_t row, const real *totals)
{
    const struct strips *strips = task->strips;
    const uint32_t end = strips->strip[row].first + strips->strip[row].count;
    static const int which[] = {SUM_HEAT, SUM_CRYSTALLINE, SUM_BONDS, SUM_LOOSE, SUM_KINETIC};
    real sums[5] = {0};
    for (uint32_t slot = strips->strip[row].first; slot < end;
         slot += LANES, totals += WATER_BOND_CHANNELS) {
        const real neighbours = totals[WATER_NEIGHBOURS];
        const real order = law_pick(totals[WATER_BONDS] > 2.5f, spread(1.0f), 0.0f);
        const real spin = block_spin_now(task, slot);
        const real moving = law_heat(block_velocity(strips, slot),
                                     law_planar(totals[WATER_VX], totals[WATER_VY]), neighbours);
        const real heat = (moving * 2.0f + spin * spin) * (1.0f / 3);
        store(strips->bonds + slot, neighbours);
        store(strips->order_x + slot, order * ICE_ORDER);
        store(strips->heat + slot, heat);
        store(strips->old_heat + slot, sprite_heats(task, slot, end - slot));
        const real values[] = {heat, order, neighbours + totals[WATER_BONDS],
                               law_pick(neighbours < 1.5f, spread(1.0f), 0.0f), spin * spin * 0.5f};
        for (int c = 0; c < 5; c++)
            sums[c] += law_pick(lanes_filled(slot, end), values[c], 0.0f);
    }
    add_to_sums(task, sums, which, 5);
    for (uint32_t slot = strips->strip[row].first; slot < end; slot++)
        strips->sprite_angle[slot] = sprite_angle(task, slot);
}

static void measure_water_bonds(const struct task *task)
{
    sweep_band((struct sweep){.channels = WATER_BOND_CHANNELS,
                              .shared_channels = WATER_BOND_CHANNELS,
                              .bonds_only = true,
                              .add = add_water_bond,
                              .finish = finish_water_bonds},
               task);
}

static void measure_water_order(const struct task *task)
{
    measure_order(task);
    const struct strips *strips = task->strips;
    const uint32_t dropped = 32 - SPRITE_ANGLE_BITS;
    for (uint32_t row = task->band.first; row < task->band.end; row++) {
        const struct strip strip = strips->strip[row];
        for (uint32_t slot = strip.first; slot < strip.first + strip.count; slot++) {
            uint32_t *y = &task->sprites[strips->payload.id[slot]].y;
            *y = *y >> SPRITE_ANGLE_BITS << SPRITE_ANGLE_BITS |
                 (strips->sprite_angle[slot] + (1U << (dropped - 1))) >> dropped;
        }
    }
}

static void read_molecules(const struct task *task, struct atom *atoms)
{
    read_atoms(task, atoms);
    const struct strips *strips = task->strips;
    for (uint32_t row = task->band.first; row < task->band.end; row++) {
        const uint32_t end = strips->strip[row].first + strips->strip[row].count;
        for (uint32_t block = strips->strip[row].first; block < end; block += LANES) {
            const planar wetting = law_wetting_force(task->law, block_position(strips, row, block));
            const real spin = block_spin_now(task, block) * strips->per_root_inertia;
            for (uint32_t slot = block; slot < end && slot < block + LANES; slot++) {
                struct atom *atom = &atoms[strips->payload.id[slot]];
                atom->fx -= wetting.x[slot - block];
                atom->fy -= wetting.y[slot - block];
                atom->angle = (float)((int32_t)strips->rotors.angle[slot] * ANGLE_UNIT);
                atom->spin = spin[slot - block];
                atom->torque = strips->torque[slot] / strips->per_root_inertia;
            }
        }
    }
}
