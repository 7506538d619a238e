/* What the exhibit does by itself: a cycle of acts for each scene. */
#pragma once

#include "app/visitor/exhibit/scene.h"

/* Starts zeroed, at the scene's first act. */
struct tour {
    unsigned act;
    double seconds; /* into it */
};

struct cue {
    double temperature;
    bool invite; /* ask for a visitor instead of explaining */
    bool lowers_lid;
    float ghost;              /* opacity of the ghost finger, which touches the atoms at 1 */
    struct point ghost_place; /* fractions of the box from its bottom left */
    enum touch_tool ghost_tool;
};

/* Takes up the cycle with atoms as a visitor left them. */
struct tour tour_resume(enum scene_id scene);
/* False once the cycle is over; the cue then stays as it ended. */
bool tour_advance(struct tour *tour, enum scene_id scene, double seconds);
struct cue tour_cue(const struct tour *tour, const struct scene *scene);
