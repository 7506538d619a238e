/* Places that fingers have just passed. They go on acting for a moment, so that a tap shorter than
 * a frame still melts a spot and a fast swipe leaves an unbroken track. */
#pragma once

#include "app/visitor/exhibit/view.h"

struct mark {
    struct point place; /* in the box */
    enum touch_tool tool;
    time_us until;
};

/* Starts zeroed. */
struct track {
    struct mark marks[MAX_FINGERS]; /* newest first */
};

/* Marks the way between two places in the box, about `spacing` apart. */
void track_add(struct track *track, time_us now, enum touch_tool tool, struct point from,
               struct point to, float spacing);
