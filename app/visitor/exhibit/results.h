/* The visitor's latest crystals from fast and from slow cooling, to stand side by side. */
#pragma once

#include "app/visitor/exhibit/snapshot.h"
#include "app/visitor/exhibit/view.h"

struct exhibit;

/* Starts zeroed. */
struct results {
    struct {
        struct snapshot snapshot;
        unsigned crystals;
    } cards[COOLING_COUNT];
    enum scene_id scene;
    uint64_t start; /* of the show, and its result's serial, as last seen */
    uint32_t serial;
    double presence;
};

void results_follow(struct exhibit *exhibit, double seconds);
