/* The vector parts of a sort: which atoms change strips, and which diagonals each block needs. */
#pragma once

#include <glib.h>

#include "app/physics/cpu/sweep.h"

/* An atom that has gone farther sideways, as over the seam, is sorted like a new arrival. */
#define FAR_FROM_ANCHOR 2.0
/* What a block costs besides its diagonals, counted in diagonals. */
#define BLOCK_WORK 5
/* The most diagonals trimmed from each end of a run. */
#define TRIM_DEPTH 4

static int32_t anchor_length(const struct strips *strips, double length)
{
    return (int32_t)(length / strips->unit / (1 << ANCHOR_SHIFT)) + 1;
}

static void find_leavers(const struct task *task)
{
    struct strips *strips = task->strips;
    const int32_t far = anchor_length(strips, FAR_FROM_ANCHOR);
    const float height = (float)strips->height;
    for (uint32_t row = task->band.first; row < task->band.end; row++) {
        struct strip *strip = &strips->strip[row];
        const uint32_t end = strip->first + strip->count;
        strip->leaver_count = 0;
        for (uint32_t slot = strip->first; slot < end; slot += LANES) {
            const real y = load(strips->positions.y + slot);
            const ints gone = (ints)((load_bits(strips->positions.x + slot) >> ANCHOR_SHIFT) -
                                     load_bits(strips->anchor_x + slot));
            const ints leaving = ((y < 0.0f) | (y >= height) | (gone > far) | (gone < -far)) &
                                 lanes_filled(slot, end);
            for (uint32_t lanes = vector_mask(leaving); lanes; lanes &= lanes - 1)
                strips_mark_leaver(strips, row, slot + (uint32_t)__builtin_ctz(lanes));
        }
    }
}

/* The anchors' x along a strip, which is sorted, so the ends of runs can be searched for in it. */
struct sorted_xs {
    const int32_t *anchor_x;
    int32_t count;
};

LAW bool is_past(struct sorted_xs xs, int32_t k, ints bound, bool every_lane)
{
    const uint32_t past = vector_mask(load_ints(xs.anchor_x + k) > bound);
    return every_lane ? past == (1U << LANES) - 1 : past != 0;
}

/* The first diagonal on which one, or every, of the `lanes` has a partner past its bound. */
LAW int32_t first_past(struct sorted_xs xs, int32_t guess, ints bound, ints lanes, bool every_lane)
{
    bound = pick_ints(lanes, bound, (ints){0} + (every_lane ? INT32_MIN : INT32_MAX));
    int32_t k = CLAMP(guess, 1 - LANES, xs.count);
    if (k - 2 > -LANES && k + 2 < xs.count) {
        /* The guess is seldom far out, and counting is cheaper than a branch mispredicted. */
        const int32_t middle = k;
        k += 3;
        UNROLLED
        for (int offset = -2; offset <= 2; offset++)
            k -= is_past(xs, middle + offset, bound, every_lane);
        if (k > middle - 2 && k < middle + 3)
            return k;
    }
    while (k > 1 - LANES && is_past(xs, k - 1, bound, every_lane))
        k--;
    while (k < xs.count && !is_past(xs, k, bound, every_lane))
        k++;
    return k;
}

static struct sorted_xs xs_of(const struct strips *strips, const struct strip *strip)
{
    return (struct sorted_xs){strips->anchor_x + strip->first, (int32_t)strip->count};
}

/* Runs across the seam stop where the block's other runs begin, so no pair is met twice. */
static void plan_seam(struct strips *strips, struct strip *strip, struct sorted_xs below,
                      int32_t reach)
{
    const struct sorted_xs own = xs_of(strips, strip);
    struct run *const *runs = strips->runs;
    uint32_t index = 0;
    for (; index < strip->count && own.anchor_x[index] < reach; index += LANES) {
        const size_t block = (strip->first + index) / LANES;
        const ints lanes = load_ints(own.anchor_x + index) < reach;
        const ints bound = (load_ints(own.anchor_x + index) & lanes) - reach + ANCHOR_PERIOD;
        const int32_t first = first_past(own, own.count - LANES, bound, lanes, false);
        runs[RUN_OWN_LEFT][block] = (struct run){MAX(first, runs[RUN_OWN][block].end), own.count};
        if (below.count > 0) {
            const int32_t under = first_past(below, below.count - LANES, bound, lanes, false);
            runs[RUN_BELOW_LEFT][block] =
                (struct run){MAX(under, runs[RUN_BELOW][block].end), below.count};
        }
    }
    strip->left_end = index;

    for (index = strip->count; index > 0 && own.anchor_x[index - 1] >= ANCHOR_PERIOD - reach;) {
        const int32_t last_lane = (int32_t)((index - 1) % LANES);
        strip->right_first = index = (index - 1) / LANES * LANES;
        const size_t block = (strip->first + index) / LANES;
        const ints anchor_x = load_ints(own.anchor_x + index) & lanes_filled(index, strip->count);
        const ints lanes = (anchor_x >= ANCHOR_PERIOD - reach) & lanes_filled(index, strip->count);
        if (below.count > 0) {
            const int32_t end =
                first_past(below, 0, anchor_x + (reach - ANCHOR_PERIOD), lanes, true);
            runs[RUN_BELOW_RIGHT][block] =
                (struct run){-last_lane, MIN(end, runs[RUN_BELOW][block].first)};
        }
    }
}

/* Shortens the runs in the strip below. Their outermost diagonals are within reach in x, but often
 * hold no pair that is within reach in the plane. */
static void trim_runs(const struct strips *strips, const struct strip *strip,
                      const struct strip *below)
{
    const float reach = CUTOFF + strips->skin * TRIM_SKINS;
    const struct positions positions = strips->positions;
    const float unit = (float)strips->unit;
    for (size_t slot = strip->first; slot < strip->first + strip->count; slot += LANES) {
        struct run *run = &strips->runs[RUN_BELOW][slot / LANES];
        if (run->end - run->first < TRIM_DEPTH)
            continue;
        const bits x = load_bits(positions.x + slot);
        const real y = load(positions.y + slot) + (float)strips->height;
        uint32_t near[2] = {1 << TRIM_DEPTH, 1 << TRIM_DEPTH};
        UNROLLED
        for (int i = 0; i < 2 * TRIM_DEPTH; i++) {
            const int depth = i / 2;
            const ptrdiff_t theirs =
                (ptrdiff_t)below->first + (i % 2 ? run->end - 1 - depth : run->first + depth);
            const planar apart = positions_apart(x, y, positions, theirs, unit);
            near[i % 2] |= (uint32_t)law_any(law_norm2(apart) < reach * reach) << depth;
        }
        run->first += __builtin_ctz(near[0]);
        run->end -= __builtin_ctz(near[1]);
    }
}

static void plan_strip(struct strips *strips, uint32_t row, int32_t reach)
{
    struct strip *strip = &strips->strip[row];
    const struct sorted_xs own = xs_of(strips, strip);
    const struct strip *lower = strips_at(strips, (int64_t)row - 1);
    const struct sorted_xs below = xs_of(strips, lower);
    struct run *own_runs = strips->runs[RUN_OWN] + strip->first / LANES;
    struct run *below_runs = strips->runs[RUN_BELOW] + strip->first / LANES;
    struct run along = {0};
    struct run under = {0};
    uint32_t work = 0;
    for (int32_t index = 0; index < own.count; index += LANES) {
        const ints lanes = lanes_filled((uint32_t)index, (uint32_t)own.count);
        const ints anchor_x = load_ints(own.anchor_x + index) & lanes;
        along = (struct run){index + 1,
                             first_past(own, along.end + LANES, anchor_x + reach, lanes, true)};
        if (below.count > 0)
            under =
                (struct run){first_past(below, under.first + LANES, anchor_x - reach, lanes, false),
                             first_past(below, under.end + LANES, anchor_x + reach, lanes, true)};
        *own_runs++ = along;
        *below_runs++ = under;
        work += (uint32_t)(along.end - along.first + under.end - under.first + BLOCK_WORK);
    }
    strip->work = work;
    strip->left_end = 0;
    strip->right_first = strip->count;
    if (!strips->box.walls)
        plan_seam(strips, strip, below, reach);
    trim_runs(strips, strip, lower);
    strips->displacement[row] = (struct displacement){0};
}

static void plan_runs(const struct task *task)
{
    const int32_t reach = anchor_length(task->strips, CUTOFF + task->strips->skin);
    for (uint32_t row = task->band.first; row < task->band.end; row++)
        plan_strip(task->strips, row, reach);
}
