/* Finds a control that goes on and on by itself. knob.c and touch.c judge each input alone, and so
 * cannot tell ghost taps at two places from a child's. This judges by endurance: people pause, vary
 * what they do, and go home.
 *
 * A control is a runaway once it has kept the closed exhibit awake for 24 minutes, has not paused
 * for 15 seconds in an hour (24 minutes, if it only repeats itself), or has not paused for two
 * minutes in four hours. Varied use of two controls together is a crowd, and resets all three.
 *
 * What a runaway kept repeating is its signature, and is ignored. Anything else is a person's. With
 * no signature the two cannot be told apart: then it is ignored while the museum is closed, and
 * otherwise acts but is not counted. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "app/visitor/exhibit/event.h"

enum { RUNAWAY_KNOB, RUNAWAY_DIAL, RUNAWAY_BUTTON, RUNAWAY_TOUCH, RUNAWAY_CONTROLS };

/* Starts zeroed. */
struct runaways {
    struct endurance {
        time_us last_input, last_admitted;
        time_us restless, busy, after_hours; /* for how long it has been so */
        time_us longest_gap;
        /* A bit for each kind of input that it gave, and how many inputs there were: in the last
         * whole window of ten minutes, and in the present one. */
        uint64_t kinds[2];
        unsigned inputs[2];
        time_us window_start;
        uint64_t signature;
        time_us last_novelty, novel_for; /* of input outside the signature */
        double travel;                   /* of a knob in the last second or so, in detents */
        float position;                  /* of a dial */
    } controls[RUNAWAY_CONTROLS];
};

enum runaway_verdict { RUNAWAY_ADMIT, RUNAWAY_DO_NOT_COUNT, RUNAWAY_IGNORE };

/* For each input that seemed to be a person's. */
enum runaway_verdict runaways_judge(struct runaways *runaways, const struct event *event,
                                    bool open);
/* Once a frame: forgives controls that have come to rest. */
void runaways_rest(struct runaways *runaways, time_us now, bool open);

/* A bit for each control that is a runaway. */
unsigned runaways_list(const struct runaways *runaways);
/* When input last was, or may have been, a person's; 0 for never. */
time_us runaways_last_person(const struct runaways *runaways);

/* For staff: "the touch screen". */
extern const char *const runaway_names[RUNAWAY_CONTROLS];
