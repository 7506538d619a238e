/* The pair loop. A sweep visits each pair in the runs of a band's strips once, and gives its effect
 * to both atoms (Newton's third law). Once a strip's totals are complete it hands them to `finish`.
 * The effect on a block's own atoms adds up in registers. The effect on their partners goes into
 * `reactions`, which has one vector for each diagonal and is added to the totals afterwards:
 * consecutive diagonals overlap in memory, so adding straight to the partners' slots would stall on
 * every store.
 *
 * Threads need no locks, because totals and reactions lie in the thread's own scratch memory, and
 * `finish` writes only to the band's own strips, and to nothing that `add` reads. For that, the
 * pairs across the edge between two bands are computed by both, and each keeps only its own atoms'
 * share. An atom's sums are added in the same order wherever the edges lie, so its force does not
 * depend on the number of threads. */
#pragma once

#include "app/physics/cpu/kernels.h"
#include "app/physics/cpu/vector.h"

/* One diagonal. */
struct pairs {
    size_t mine, theirs; /* the first slot of each side */
    planar apart;        /* from theirs to mine */
    real r2;
    truth like, near; /* of one kind; within the bond length */
    truth bonded;
};

/* What a sweep computes. It is a constant at each call, so that the compiler inlines the callbacks
 * into one tight loop. */
struct sweep {
    int channels;        /* numbers added up for each atom */
    int shared_channels; /* how many of them, from the first, go to both atoms of a pair */
    bool bonds_only;     /* walk the bond runs */
    bool records_bonds;  /* write the bond runs */
    void (*add)(const struct strips *strips, struct pairs pairs, real *mine, real *theirs);
    /* `totals` has the channels of each block in turn. */
    void (*finish)(const struct task *task, uint32_t row, const real *totals);
};

/* Two strips, or one strip twice. */
struct strip_pair {
    const struct strip *mine, *theirs;
    float rise; /* of mine above theirs */
    real *totals, *reactions;
    bool owned; /* `theirs` is in this band; only that band writes the bond runs */
};

/* From the atoms that start at the slot `theirs` to those at x and y. */
LAW planar positions_apart(bits x, real y, struct positions positions, ptrdiff_t theirs, float unit)
{
    return law_planar(law_real(x - load_bits(positions.x + theirs)) * unit,
                      y - load(positions.y + theirs));
}

LAW void sweep_block(struct sweep sweep, const struct strips *strips, struct strip_pair strip_pair,
                     enum run_kind kind, size_t index)
{
    const size_t slot = strip_pair.mine->first + index;
    const size_t their_first = strip_pair.theirs->first;
    const struct run run =
        (sweep.bonds_only ? strips->bond_runs : strips->runs)[kind][slot / LANES];
    const bits x = load_bits(strips->positions.x + slot);
    const real y = load(strips->positions.y + slot) + strip_pair.rise;
    const float unit = (float)strips->unit;

    real *totals = strip_pair.totals + index / LANES * (size_t)sweep.channels;
    real mine[MAX_CHANNELS];
    UNROLLED
    for (int c = 0; c < sweep.channels; c++)
        mine[c] = totals[c];
    struct run bonded = {INT32_MAX, 0};
    for (ptrdiff_t k = run.first; k < run.end; k++) {
        struct pairs pairs = {.mine = slot, .theirs = their_first + (size_t)k};
        pairs.apart = positions_apart(x, y, strips->positions, (ptrdiff_t)pairs.theirs, unit);
        pairs.r2 = law_norm2(pairs.apart);
        pairs.like = ((x - load_bits(strips->positions.x + pairs.theirs)) & strips->kind_bit) == 0;
        pairs.near = pairs.r2 < strips->matter.bond_length2;
        pairs.bonded = pairs.r2 < law_bond_length2(strips->matter, pairs.like);
        sweep.add(strips, pairs, mine, strip_pair.reactions + k * sweep.shared_channels);
        if (sweep.records_bonds) {
            const int32_t found = -(int32_t)law_any(pairs.near);
            const int32_t first = ((int32_t)k & found) | (INT32_MAX & ~found);
            bonded.first = first < bonded.first ? first : bonded.first;
            bonded.end = (((int32_t)k + 1) & found) | (bonded.end & ~found);
        }
    }
    UNROLLED
    for (int c = 0; c < sweep.channels; c++)
        totals[c] = mine[c];
    if (sweep.records_bonds && strip_pair.owned)
        strips->bond_runs[kind][slot / LANES] = bonded;
}

LAW void sweep_strip_pair(struct sweep sweep, const struct strips *strips,
                          struct strip_pair strip_pair, enum run_kind kind)
{
    const struct strip *strip = strip_pair.mine;
    const bool left = kind == RUN_OWN_LEFT || kind == RUN_BELOW_LEFT;
    const size_t end = left ? strip->left_end : strip->count;
    for (size_t index = kind == RUN_BELOW_RIGHT ? strip->right_first : 0; index < end;
         index += LANES)
        sweep_block(sweep, strips, strip_pair, kind, index);
}

/* Zeroes one block's reactions. Written out, because memset is slow to start for so few bytes. */
LAW void clear_entries(struct sweep sweep, real *reactions)
{
    UNROLLED
    for (int c = 0; c < sweep.shared_channels; c++) {
        UNROLLED
        for (int i = 0; i < LANES; i++)
            reactions[c * LANES + i] = (real){0};
    }
}

/* Moves the reactions into the totals: lane l of entry k belongs to atom k + l. */
LAW void add_reactions(struct sweep sweep, real *reactions, real *totals, uint32_t count)
{
    const ptrdiff_t stride = sweep.shared_channels;
    for (size_t index = 0; index < count; index += LANES) {
        real *before = reactions - LANES * stride;
        UNROLLED
        for (int c = 0; c < sweep.shared_channels; c++) {
            real sums[2] = {totals[c], reactions[c]};
            UNROLLED
            for (int k = 1; k < LANES; k++)
                sums[k % 2] +=
                    vector_window(before[k * stride + c], reactions[k * stride + c], LANES - k);
            totals[c] = sums[0] + sums[1];
        }
        clear_entries(sweep, before);
        reactions += LANES * stride;
        totals += sweep.channels;
    }
    clear_entries(sweep, reactions - LANES * stride);
}

LAW void clear_totals(struct sweep sweep, real *totals, uint32_t count)
{
    memset(totals, 0, sizeof(real) * (size_t)sweep.channels * ((count + LANES - 1) / LANES));
}

/* Works upwards from the strip below the band. A strip's totals are complete once it has been
 * paired with itself and with the strip above. */
LAW void sweep_band(struct sweep sweep, const struct task *task)
{
    const struct strips strips = *task->strips;
    const struct band band = task->band;
    real *reactions = (real *)task->scratch->reactions + LANES * sweep.shared_channels;
    real *totals = task->scratch->totals[0];
    real *totals_above = task->scratch->totals[1];

    for (int64_t row = (int64_t)band.first - 1; row < band.end; row++) {
        const struct strip *strip = strips_at(&strips, row);
        const struct strip *above = strips_at(&strips, row + 1);
        const bool owned = row >= band.first;
        clear_totals(sweep, totals_above, above->count);
        for (int kind = owned ? RUN_OWN : RUN_BELOW; kind < RUN_KINDS && strip->count; kind++) {
            const struct strip_pair within = {strip, strip, 0, totals, reactions, owned};
            const struct strip_pair across = {above,        strip,     (float)strips.height,
                                              totals_above, reactions, owned};
            sweep_strip_pair(sweep, &strips, kind < RUN_BELOW ? within : across,
                             (enum run_kind)kind);
        }
        if (strip->count > 0 && owned) {
            add_reactions(sweep, reactions, totals, strip->count);
            sweep.finish(task, (uint32_t)row, totals);
        } else if (strip->count > 0) {
            memset(task->scratch->reactions, 0,
                   sizeof(real) * (size_t)sweep.shared_channels * (strip->count + LANES));
        }
        real *spare = totals;
        totals = totals_above;
        totals_above = spare;
    }
}

/* Where a block's atoms are in the box. */
LAW planar block_position(const struct strips *strips, uint32_t row, size_t slot)
{
    return law_planar(law_real(load_bits(strips->positions.x + slot) >> 1) *
                              (float)(2 * strips->unit) -
                          (float)strips->margin,
                      load(strips->positions.y + slot) + (float)(row * strips->height));
}

LAW planar load_planar(const float *x, const float *y, size_t slot)
{
    return law_planar(load(x + slot), load(y + slot));
}

LAW planar block_velocity(const struct strips *strips, size_t slot)
{
    return load_planar(strips->payload.vx, strips->payload.vy, slot);
}

/* The pair force in FORCE_UNITs, as channels 0 and 1. */
LAW void add_force(pair_law law, struct pairs pairs, real *mine, real *theirs)
{
    const real force = law_pair_force(law, pairs.r2);
    mine[0] += force * pairs.apart.x;
    mine[1] += force * pairs.apart.y;
    theirs[0] -= force * pairs.apart.x;
    theirs[1] -= force * pairs.apart.y;
}
