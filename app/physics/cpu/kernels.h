/* The vector code, compiled once for each width. A kernel works on one band of strips; strips.h
 * says why bands can run in parallel. */
#pragma once

#include "app/physics/cpu/strips.h"
#include "shaders/shared.h"

/* The most numbers that a sweep adds up for each atom. */
#define MAX_CHANNELS 6

/* One thread's working memory, for strips of up to `capacity` atoms. */
struct scratch {
    uint32_t capacity;
    void *reactions; /* MAX_CHANNELS vectors for each diagonal; zero between uses */
    void *totals[2]; /* MAX_CHANNELS vectors for each block */
    uint64_t *keys;  /* for strips_sort */
};

struct task {
    struct strips *strips;
    struct band band;
    struct scratch *scratch;
    step_law law;
    const finger_law *fingers;
    float sprite_smoothing;
    sprite *sprites;
    double *sums; /* SUM_COUNT of them, added to */
};

typedef void cpu_kernel(const struct task *task);

struct cpu_kernels {
    const char *name;
    uint32_t lanes;
    cpu_kernel *find_leavers, *plan_runs;
    /* Both write next_positions and the displacements. The second reuses the forces that a
     * measurement has just left, in place of a sweep. */
    cpu_kernel *step, *step_measured;
    /* A measurement is these three in turn. */
    cpu_kernel *measure_pairs, *measure_bonds, *measure_order;
    void (*read_atoms)(const struct task *task, struct atom *atoms); /* after a measurement */
    const struct cpu_kernels *water; /* of the same width, for molecules that turn */
};

extern const struct cpu_kernels kernels_128, kernels_256, kernels_512;
