/* Where a hand holds the atoms. The grip follows the finger as if on a damped spring, so the atoms
 * move smoothly however seldom the finger reports and however far it jumps. All is in the atoms'
 * own units of length and time. */
#pragma once

#include "app/visitor/exhibit/view.h"

struct grip {
    struct point place, velocity;
};

/* A finger that uses the hand. */
struct hand {
    struct grip grip;
    struct point finger; /* in the box */
    time_us until;       /* it holds on until then */
};

struct grip_limits {
    double speed, acceleration;
    double lag; /* by which it trails a finger that moves steadily within those */
};

/* Moves the grip on by `elapsed`, and sets its velocity for the time to come. */
void grip_follow(struct grip *grip, struct point finger, struct grip_limits limits, double elapsed);
