/* Threads that work through rounds of tasks. A thread starts on the same tasks in every round, so
 * its cache stays warm, then takes whatever is left, so nobody waits for a thread that has lost its
 * core. Between jobs they all sleep. */
#pragma once

#include <stdbool.h>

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
/* Starts a job of at least one round and returns. */
void worker_pool_start(struct worker_pool *pool);
void worker_pool_wait(struct worker_pool *pool);
