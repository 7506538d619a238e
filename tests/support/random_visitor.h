/* A made-up visitor, who does at random what real ones do and then watches for a while. */
#pragma once

#include "app/loop/loop.h"
#include "app/visitor/exhibit/layout.h"

struct random_visitor {
    GRand *random;
    struct loop *loop;
    struct layout layout;
    double patience; /* 1 for real people's pauses; less crowds more into a short test */

    enum { VISITOR_WATCHES, VISITOR_TURNS, VISITOR_TOUCHES } doing;
    time_us until, next_detent, detent_gap;
    int direction;
    struct point place, speed;
};

/* Before each frame. */
void random_visitor_act(struct random_visitor *visitor, time_us now, double seconds);
