/* Threads that run a job as a series of rounds. In a round, `work` is called exactly once for each
 * task, in parallel. When all have returned, one thread calls `advance` alone, and its answer
 * starts the next round or ends the job. Whatever a round or `advance` wrote is visible to all that
 * follow, and to the caller once worker_pool_wait returns, so neither callback needs a lock as long
 * as no task writes what another task of the same round uses. The caller does no tasks: it is free
 * to draw meanwhile. worker_pool.c says how this is kept. */
#pragma once

#include <stdbool.h>

#define CACHE_LINE 64 /* bytes; what different threads write is kept this far apart */

struct worker_pool;

struct worker_pool_setup {
    unsigned threads;
    unsigned tasks; /* in every round */
    void *context;
    void (*work)(void *context, unsigned task, unsigned thread);
    /* Runs alone after each round, and returns whether the job needs another. */
    bool (*advance)(void *context);
};

/* NULL, with the cause logged, on failure. */
struct worker_pool *worker_pool_create(const struct worker_pool_setup *setup);
/* Abandons a job after its current round. Accepts NULL. */
void worker_pool_destroy(struct worker_pool *pool);
/* Starts a job of at least one round and returns. The job before must have ended. */
void worker_pool_start(struct worker_pool *pool);
/* Returns when the job has ended; at once if there is none. */
void worker_pool_wait(struct worker_pool *pool);
