/* How the GPU engine lays out its buffers and constants, for both C and GLSL. */
#ifndef SHADERS_ENGINE_LAYOUT_H
#define SHADERS_ENGINE_LAYOUT_H

#include "shaders/shared.h"

/* Storage buffers. An array "by column" holds `stride` elements of one kind after another. */
#define BINDING_POSITIONS 0  /* two columns, which swap whenever atoms move */
#define BINDING_VELOCITIES 1 /* two columns, which swap at each sort */
#define BINDING_LISTS 2      /* by column: the anchor, then LIST_BLOCKS blocks */
#define BINDING_INDICES 3    /* by column: identities (two), chain links; then the cell tables */
#define BINDING_CONTROL 4
#define BINDING_OUTPUT 5 /* sprites, or exported atoms */
#define STORAGE_BINDINGS 6
#define BINDING_FINGERS 6 /* the one uniform buffer */
#define BUFFER_BINDINGS 7
/* The first storage buffers again, as texel buffers. */
#define TEXEL_BINDINGS 3

/* Specialisation constants. */
#define CONSTANT_GROUP_SIZE 0
#define CONSTANT_SEARCH 1
#define CONSTANT_RUN_WIDTH 2
#define CONSTANT_TEXEL_READS 3
#define CONSTANT_SLICES 4
#define CONSTANT_FETCH_EARLY 5
#define CONSTANT_FOUR_AT_ONCE 6
#define CONSTANT_MATTER 7 /* the first of the nine fields of matter_law */
#define CONSTANT_COUNT 16

/* How an atom finds its partners; the values of enum method. */
#define SEARCH_LISTS 0u
#define SEARCH_CELLS 1u
#define SEARCH_TILED 2u
#define SEARCH_ALL 3u

/* A block is four 16-bit neighbours. An anchor is the atom's position at the last sort, with the
 * length of its list in the low bits of x. */
#define LIST_BLOCKS 12u
#define LIST_LENGTH_MASK 15u
#define LIST_UNUSABLE 15u /* too many neighbours, or one too far away in memory */
#define LIST_MAX_AGE 63u

/* The scan gives a workgroup to each chunk of cells. */
#define SCAN_GROUP_SIZE 256u
#define SCAN_CELLS_EACH 4u
#define CHUNK_CELLS (SCAN_GROUP_SIZE * SCAN_CELLS_EACH)
#define CHUNK_TOTAL_SPACING 16u /* words: keeps the atomics on different cache lines */

#define SUM_FRACTION_BITS 16

RECORD(engine_constants)
{
    step_law law;
    uint32_t count, stride;
    uint32_t position_offset; /* where the live positions start: 0 or stride */
    uint32_t velocity_offset; /* likewise for velocities and identities */
    uint32_t columns, rows;   /* of cells */
    uint32_t cell_stride;     /* length of each cell table: a whole number of chunks */
    float unit_x, unit_y;     /* the length of one unit of a position */
    float margin;             /* a walled box is a periodic one with this much empty space around */
    float half_skin;
    uint32_t age;       /* steps since the last sort */
    uint32_t sort_next; /* whether this step prepares a sort */
    float sprite_smoothing;
};

/* The counters only ever grow, modulo 2^32, and the host takes differences: nothing to clear. */
RECORD(engine_counters)
{
    uint32_t step;
    uint32_t stale_steps; /* steps that outlived their lists and searched the cells instead */
    uint32_t wholes[SUM_COUNT];
    uint32_t fractions[SUM_COUNT];
};

RECORD(engine_control)
{
    engine_counters counters;
    /* For each age of the lists, the furthest that any atom is from its anchor, as the bits of a
     * float; zero while none is beyond half the skin. The scan clears it. */
    uint32_t displacement[LIST_MAX_AGE + 1u];
};

/* Laid out so that no four words are stored at once, which halves a Raspberry Pi's threads. */
RECORD(exported_atom)
{
    uint32_t x, y, identity, unused_a;
    float vx, vy;
    uint32_t unused_b;
    float fx, fy;
};

#endif
