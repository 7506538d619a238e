/* The fingers that are on the atoms, a visitor's or the tour's ghost: what they do and show. */
#pragma once

#include "app/visitor/exhibit/state.h"

/* A finger on the atoms has landed or moved. */
void fingers_touch(struct exhibit *exhibit, const struct event *event,
                   const struct touch_change *change);
/* Once a frame. `seconds` are those that the atoms have lived through, at their full pace. */
void fingers_follow(struct exhibit *exhibit, double seconds);
/* Visitors' fingers, or else the ghost's. Returns how many, at most MAX_FINGERS. */
unsigned fingers_list(const struct exhibit *exhibit, struct view_finger *fingers);
/* Each of these fills in the part about fingers and tools. */
void fingers_drive(const struct exhibit *exhibit, double seconds, struct drive *drive);
void fingers_view(const struct exhibit *exhibit, struct view *view);
