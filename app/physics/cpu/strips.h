/* How the CPU engine stores its atoms: sorted into horizontal strips a little taller than the
 * cutoff, and by x within each. An atom's neighbours then lie in consecutive slots of its own strip
 * and of the two beside it, so plain vector loads reach them and nothing is gathered.
 * docs/cpu-engine.md has the picture.
 *
 * The guarantee is that no pair within the cutoff is missed. A sort records each atom's position,
 * its anchor, and plans runs that cover every pair then within the cutoff plus a skin. Atoms keep
 * their slots until the next sort, even if they leave their strip. Each step records how far each
 * strip's atoms are from their anchors, and the engine asks strips_runs_valid after every step, and
 * sorts before it next computes a force if a pair outside the runs could be within the cutoff. So
 * the skin decides only how often it sorts.
 *
 * There are no locks or atomics. Within one round of the worker pool, each array element has one
 * writer, and what other bands read is not written: a step reads `positions` and writes
 * `next_positions`, and a sort likewise. The swaps, strips_lay_out, strips_runs_valid and
 * strips_share_out run between rounds on one thread, and the pool orders it all. */
#pragma once

#include <stddef.h>

#include "app/physics/system.h"

/* An anchor's x drops the two lowest bits of x, so that a period can be added without overflow. The
 * vacant slots before and after a strip have anchors beyond every atom's, which end searches. */
#define ANCHOR_SHIFT 2
#define ANCHOR_PERIOD (1 << (32 - ANCHOR_SHIFT))
#define ANCHOR_BEFORE (INT32_MIN + 1)
#define ANCHOR_AFTER INT32_MAX
/* Runs between strips are trimmed by distance in the plane. That changes faster than x alone, so
 * the trimming allows this many skins. */
#define TRIM_SKINS 1.15f
/* The y of a slot with no atom: out of everyone's reach. */
#define VACANT_Y 1e4f

/* A block is one vector of consecutive atoms. Its diagonal k in some strip pairs lane l with that
 * strip's atom k + l. A run is the diagonals from `first` up to `end`. */
struct run {
    int32_t first, end;
};

/* Each block has a run in its own strip and one in the strip below. Blocks at the ends of a
 * periodic strip have more, across the seam where its right end joins its left. */
enum run_kind { RUN_OWN, RUN_OWN_LEFT, RUN_BELOW, RUN_BELOW_LEFT, RUN_BELOW_RIGHT, RUN_KINDS };

/* Unless it is empty, a strip has a vacant block before it and one after its last block. */
struct strip {
    uint32_t first, count;          /* slots */
    uint32_t left_end, right_first; /* blocks outside this range have runs across the seam */
    uint32_t work;                  /* its cost in diagonals, for sharing out */
    /* While sorting: leavers go to another strip or far along this one, and arrive there. */
    uint32_t old_first, old_count;
    uint32_t leaver_count;
    uint32_t arrivals_first, arrival_count;
};

/* The farthest that a strip's atoms have gone since the last sort. */
struct displacement {
    float left, right, distance; /* from the anchors */
    float down, up;              /* past the strip's edges */
};

/* Rows from `first` up to `end`. */
struct band {
    uint32_t first, end;
};

struct positions {
    uint32_t *x; /* in 2^-32 of the period, so it wraps by itself and is as exact everywhere */
    float *y;    /* from the bottom of the strip */
};

/* What a sort moves with an atom, besides its position. */
struct payload {
    float *vx, *vy;
    uint32_t *id; /* the atom's index in the system as given */
};

#define ANGLE_UNIT (3.14159265358979324 * 0x1p-31)

/* Of molecules that turn. A step and a sort write them anew, as they do the positions. */
struct rotors {
    uint32_t *angle;        /* in ANGLE_UNITs, so it wraps by itself */
    float *spin;            /* times the root of the moment of inertia */
    float *arms_x, *arms_y; /* exp(3i angle) */
};

struct strips {
    struct box box;
    matter_law matter;
    uint32_t kind_bit; /* of an x: KIND_BIT in a mixture, else 0 */
    uint32_t lanes;
    uint32_t rows;
    double height;       /* of a strip */
    double unit, margin; /* a position in the box is x * unit - margin */
    float skin;          /* runs reach this far past the cutoff */

    struct strip *strip;
    struct displacement *displacement;
    uint32_t longest; /* atoms in the fullest strip */
    size_t slots;
    size_t memory_bytes;
    void *memory;

    /* By slot. A step or a sort reads the first of each pair, and writes the second. */
    struct positions positions, next_positions;
    struct payload payload, next_payload;
    int32_t *anchor_x, *next_anchor_x; /* as of the last sort; ~row for an atom that is leaving */
    float *anchor_y;
    uint32_t *leavers, *arrivals;
    /* Left by a measurement. */
    float *fx, *fy, *density, *bonds, *order_x, *order_y, *heat, *old_heat;

    /* By slot, and only for molecules that turn. The last two are left by a measurement. */
    float per_root_inertia; /* 0 for round atoms */
    struct rotors rotors, next_rotors;
    float *torque;
    uint32_t *sprite_angle;

    /* By block. */
    struct run *runs[RUN_KINDS];
    struct run *bond_runs[RUN_KINDS]; /* the part of each run that held bonds when measured */
};

/* Leaves the atoms ready for strips_lay_out. */
void strips_init(struct strips *strips, const struct system *system, uint32_t lanes, double skin);
void strips_finish(struct strips *strips);

/* A sort is: kernels.find_leavers on every band, strips_lay_out, strips_sort on every band,
 * strips_swap_all, and kernels.plan_runs on every band. */
void strips_mark_leaver(struct strips *strips, uint32_t row, uint32_t slot);
void strips_lay_out(struct strips *strips);
/* `keys` has room for twice the longest strip. */
void strips_sort(struct strips *strips, struct band band, uint64_t *keys);
void strips_swap_positions(struct strips *strips);
void strips_swap_all(struct strips *strips);

/* False once two atoms that no run pairs could be within the cutoff. */
bool strips_runs_valid(const struct strips *strips);
/* Divides the rows into bands of about equal work. */
void strips_share_out(const struct strips *strips, struct band *bands, unsigned count);

static inline double strips_x(const struct strips *strips, uint32_t slot)
{
    return strips->positions.x[slot] * strips->unit - strips->margin;
}

static inline double strips_y(const struct strips *strips, uint32_t row, uint32_t slot)
{
    return row * strips->height + strips->positions.y[slot];
}

/* An empty strip stands in for what is past a wall. `row` may be one beyond either end. */
static inline const struct strip *strips_at(const struct strips *strips, int64_t row)
{
    if (row >= 0 && row < strips->rows)
        return &strips->strip[row];
    if (strips->box.walls)
        return &strips->strip[strips->rows];
    return &strips->strip[row < 0 ? strips->rows - 1 : 0];
}
