/* The rings that lifted fingers leave behind. They fade slowly, so drumming cannot make them flash.
 */
#pragma once

#include "app/visitor/exhibit/view.h"

/* Starts zeroed. */
struct rings {
    struct ring {
        struct view_finger finger;
        time_us until;
    } rings[MAX_FINGERS];
};

/* Call for each finger in each frame. */
void rings_touch(struct rings *rings, time_us now, struct view_finger finger);
/* Those that no finger is holding now. Returns how many. */
unsigned rings_list(const struct rings *rings, time_us now, struct view_finger *fading);
