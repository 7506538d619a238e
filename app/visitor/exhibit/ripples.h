/* A ring that spreads from each touch that does not work the atoms, and from the knob's push, so
 * that whatever is pressed is seen to answer, even if it has nothing to change. */
#pragma once

#include "app/visitor/exhibit/view.h"

/* Starts zeroed. */
struct ripples {
    struct {
        struct point place;
        time_us until;
    } all[MAX_RIPPLES];
};

void ripples_add(struct ripples *ripples, time_us now, struct point place);
/* Returns how many there are. */
unsigned ripples_list(const struct ripples *ripples, time_us now, struct ripple *list);
