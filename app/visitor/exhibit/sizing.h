/* atoms = auto: the share of a scene's atoms with which this computer holds the pace. */
#pragma once

#include <stdbool.h>

/* Seconds. A stall counts for no more, so it neither skips an animation nor shrinks a scene. */
#define LONGEST_FRAME 0.25

/* One for each scene. Starts zeroed. */
struct sizing {
    double shrunk;         /* 1 less the size in use */
    double seconds, paced; /* time watched at this size, and the same weighted by the pace_ratio */
    double strained;       /* the part of it in which the physics had no time to spare */
};

/* `pace_ratio` is the share of the wanted steps that a frame of `seconds` made. */
void sizing_watch(struct sizing *sizing, double seconds, double pace_ratio, bool strained);
/* The scene is so slow that it should start again without waiting for its cycle to end. */
bool sizing_is_urgent(const struct sizing *sizing);
/* Settles on a size from what was watched, and watches afresh. */
void sizing_revise(struct sizing *sizing);
/* A short trial found time for only `share` of the present atoms. True if that is so few that the
 * size has changed; a near miss is left to longer watching. */
bool sizing_advise(struct sizing *sizing, double share);
/* Up to 1. */
double sizing_size(const struct sizing *sizing);
