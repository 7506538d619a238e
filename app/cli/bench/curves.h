/* Times every engine and method over a range of sizes, on the same liquid. */
#pragma once

#include "app/base/progress.h"
#include "app/physics/engine.h"

struct gpu;

enum { CURVE_SIZES = 7, MAX_CURVES = METHOD_COUNT + 1 };

struct curve {
    const char *engine;
    enum method method;
    char device[256];
    double force_error; /* relative L2, against double precision over all pairs */
    unsigned sizes;     /* how many were timed before it grew too slow; at least 1 */
    double us_per_step[CURVE_SIZES];
};

struct curves {
    const struct model *model;
    uint32_t atoms[CURVE_SIZES];
    unsigned count;                 /* of the curves: 1 for a model that the GPU engine lacks */
    struct curve curve[MAX_CURVES]; /* the CPU engine, then each method on the GPU */
};

/* Fills in all but the model, in at most about `seconds`. False, with the cause logged, if an
 * engine failed. */
bool curves_measure(struct curves *curves, struct gpu *gpu, double seconds,
                    struct progress *progress);
