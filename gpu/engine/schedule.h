/* Decides how many steps a set of neighbour lists lasts. schedule.c says why any answer is safe. */
#pragma once

#include <stdint.h>

struct schedule {
    double lifetime_ratio; /* learned: the lists' lifetime over flight_steps */
    double flight_steps;   /* steps for the fastest atom to fly half the skin */
    uint32_t sorts;        /* since schedule_learn; the engine counts them */
};

/* Returns the steps from one sort to the next, at least 1 and at most LIST_MAX_AGE. */
uint32_t schedule_period(struct schedule *schedule, double half_skin, double dt, double temperature,
                         uint32_t atom_count);
/* Learns from the steps that outlived their lists since the last call. */
void schedule_learn(struct schedule *schedule, uint32_t stale_steps);
