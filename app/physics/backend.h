/* What an engine implements. Thermostats, fingers, random keys and statistics are worked out once,
 * in engine.c; an engine finds the pairs and applies shaders/laws.h to them. */
#pragma once

#include "app/physics/engine.h"

/* Some steps under one drive, then a measurement. */
struct batch {
    step_law law; /* complete it for each step with batch_law */
    finger_law fingers[MAX_FINGERS];
    uint32_t steps;
    double lid_drop, final_lid_drop; /* before and after them */
    uint64_t first_step;
    uint64_t seed;
    bool fresh; /* before the first step, velocities do not yet lag positions by half a step */
    float sprite_smoothing;
    float hottest; /* the highest temperature to expect anywhere; a hint for list lifetimes */
};

/* What an engine hands back after a batch. */
struct batch_result {
    double sums[SUM_COUNT];
    uint32_t step; /* low half of the step counter, raised by the code that moves the atoms */
};

struct engine_ops {
    const char *name;
    /* `batch` stays valid and unchanged until the next begin. */
    bool (*begin)(struct engine *engine, const struct batch *batch);
    bool (*finish)(struct engine *engine, struct batch_result *result);
    bool (*read_atoms)(struct engine *engine, struct atom *atoms);
    bool (*read_sprites)(struct engine *engine, uint32_t first, uint32_t count, sprite *sprites);
    void (*destroy)(struct engine *engine); /* frees it; work may be under way */
};

/* The first member of each engine's own struct. */
struct engine {
    /* Set by the engine. */
    const char *device;
    size_t memory_bytes;
    const struct gpu_buffer *sprite_buffer;
    /* Set by engine.c. */
    const struct engine_ops *ops;
    const struct model *model;
    struct box box;
    uint32_t count;
    double dt, gravity;
    struct batch batch;
    struct stats stats;
    bool running;
};

/* An engine's constructor calls engine_init first, which is false, with the cause logged, if the
 * setup cannot be simulated. It calls engine_measure last, so that there are statistics and sprites
 * before any step. */
bool engine_init(struct engine *engine, const struct engine_ops *ops,
                 const struct engine_setup *setup);
bool engine_measure(struct engine *engine);

/* The law of the batch's step number `step`. With batch->steps, the law to measure by. */
step_law batch_law(const struct batch *batch, uint32_t step);
