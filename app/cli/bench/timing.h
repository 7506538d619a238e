/* How one figure of a benchmark is taken. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { TIMED_BATCHES = 5 };

/* Makes `steps` steps and waits for them. */
typedef bool step_runner(void *context, uint32_t steps);

/* Warms up, then returns the median microseconds a step over TIMED_BATCHES batches of at least
 * `fewest` steps, less the cost of an empty batch. Batches are sized for the whole to take about
 * `seconds`. NAN if a batch failed. */
double time_steps(step_runner *run, void *context, uint32_t fewest, double seconds);
