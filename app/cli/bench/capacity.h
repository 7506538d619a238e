/* How many atoms this computer can show, found by running the exhibit itself with no display. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct gpu;

struct capacity {
    uint32_t width, height;
    double frame_rate;
    /* The most with which the first scene was seen to hold its pace; 0 if it never did. */
    uint32_t atoms;
    const char *engine;
};

/* Fills in the last two fields, in about `seconds`. False, with the cause logged, on failure. */
bool capacity_measure(struct capacity *capacity, struct gpu *gpu, double seconds);
