/* Guarantees that each task runs exactly once in each round, and that rounds never overlap. A round
 * may last only microseconds, so there is no barrier at which every thread must arrive: a round
 * ends when its tasks are done, whoever did them. Each thread starts on the same tasks every time,
 * which keeps their data in its cache, and then takes any that are still unclaimed. A thread that
 * has lost its core therefore delays a round only if it had already claimed a task of it.
 *
 * Claiming. `round` counts the rounds, and each task keeps the number of the last round in which it
 * was claimed. A thread claims it by a compare-and-swap from round - 1 to round. Only one can
 * succeed, and a thread that still believes in an earlier round always fails. Threads add what they
 * did to `tasks_done`; the one that completes the count calls `advance` and begins the next round.
 *
 * Memory ordering. Atomics are sequentially consistent unless marked. A task's writes are released
 * by its thread's addition to `tasks_done`, and acquired by the addition that completes the count.
 * That thread's writes, `advance` included, are released by the increment of `round`, which every
 * thread reads before it claims, or by clearing `busy`, which worker_pool_wait reads. The caller's
 * writes travel by the same increment, in worker_pool_start. Two accesses are relaxed: the reset of
 * `tasks_done`, which that increment publishes, and the look at a claim, which only spares a
 * compare-and-swap that would fail.
 *
 * Sleeping. No wake-up is lost. A thread raises `sleepers` and then reads `round`, while
 * begin_round raises `round` and then reads `sleepers`, so at least one sees the other's write.
 * This needs sequential consistency; acquire and release would not do. */
#include "app/physics/cpu/worker_pool.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>

#include "app/base/log.h"
#include "app/base/time.h"

/* A thread that is out of tasks checks SPINS times for the next round, then yields its core for up
 * to YIELD_US, then sleeps. Between jobs it sleeps at once. */
#define SPINS 200
#define YIELD_US 200

struct claim {
    alignas(CACHE_LINE) atomic_uint round; /* the last one in which the task was taken */
};

struct worker {
    struct worker_pool *pool;
    unsigned number;
    pthread_t thread;
};

struct worker_pool {
    struct worker_pool_setup setup;
    struct claim *claims;
    struct worker *workers;
    unsigned started;
    pthread_mutex_t lock;
    pthread_cond_t round_began, job_ended;

    alignas(CACHE_LINE) atomic_uint round;
    atomic_uint sleepers;
    atomic_bool busy, closing;
    alignas(CACHE_LINE) atomic_uint tasks_done;
};

static void relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* A thread holds the lock from its last check until it sleeps. Once the lock has been taken here,
 * it is therefore either asleep, and hears the broadcast, or has yet to check. */
static void wake(struct worker_pool *pool, pthread_cond_t *condition)
{
    pthread_mutex_lock(&pool->lock);
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(condition);
}

static void begin_round(struct worker_pool *pool)
{
    pool->round++;
    if (pool->sleepers > 0)
        wake(pool, &pool->round_began);
}

static void end_round(struct worker_pool *pool)
{
    atomic_store_explicit(&pool->tasks_done, 0, memory_order_relaxed);
    if (!pool->closing && pool->setup.advance(pool->setup.context)) {
        begin_round(pool);
    } else {
        pool->busy = false;
        wake(pool, &pool->job_ended);
    }
}

/* Spins for a moment; true if that saw the next round begin. */
static bool spin_for_round(struct worker_pool *pool, unsigned last)
{
    for (int spin = 0; spin < SPINS && pool->round == last && pool->busy; spin++)
        relax();
    return pool->round != last;
}

static void await_round(struct worker_pool *pool, unsigned last)
{
    if (spin_for_round(pool, last))
        return;
    const time_us deadline = time_now() + YIELD_US;
    while (pool->round == last && pool->busy && time_now() < deadline)
        sched_yield();
    if (pool->round != last)
        return;

    pthread_mutex_lock(&pool->lock);
    pool->sleepers++;
    while (pool->round == last && !pool->closing)
        pthread_cond_wait(&pool->round_began, &pool->lock);
    pool->sleepers--;
    pthread_mutex_unlock(&pool->lock);
}

/* False if another thread has the task, or if `round` is already over. */
static bool claim_task(struct worker_pool *pool, unsigned task, unsigned round)
{
    atomic_uint *claim = &pool->claims[task].round;
    unsigned unclaimed = round - 1;
    return atomic_load_explicit(claim, memory_order_relaxed) == unclaimed &&
           atomic_compare_exchange_strong(claim, &unclaimed, round);
}

/* Does those of `count` tasks that nobody has claimed, and returns how many. */
static unsigned work_tasks(const struct worker *worker, unsigned round, unsigned first,
                           unsigned count, bool backwards)
{
    struct worker_pool *pool = worker->pool;
    const struct worker_pool_setup *setup = &pool->setup;
    unsigned done = 0;
    for (unsigned i = 0; i < count; i++) {
        const unsigned task = (first + (backwards ? count - 1 - i : i)) % setup->tasks;
        if (claim_task(pool, task, round)) {
            setup->work(setup->context, task, worker->number);
            done++;
        }
    }
    if (done > 0 && atomic_fetch_add(&pool->tasks_done, done) + done == setup->tasks)
        end_round(pool);
    return done;
}

static void *run_worker(void *argument)
{
    const struct worker *worker = argument;
    struct worker_pool *pool = worker->pool;
    const unsigned tasks = pool->setup.tasks;
    const unsigned first = worker->number * tasks / pool->setup.threads;
    const unsigned own = (worker->number + 1) * tasks / pool->setup.threads - first;
    bool helped = false;
    for (unsigned round = 0;;) {
        await_round(pool, round);
        if (pool->closing)
            return NULL;
        round = pool->round;
        work_tasks(worker, round, first, own, false);
        /* Reading other threads' claims takes those cache lines from them, so first spin in the
         * hope that the round ends, unless they needed help last time. Help from the far end, which
         * their owners reach last. */
        helped = (helped || !spin_for_round(pool, round)) &&
                 work_tasks(worker, round, first + own, tasks - own, true) > 0;
    }
}

/* Returns 0 or an error number. Signals are left to the threads that expect them. */
static int start_workers(struct worker_pool *pool)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV); /* so that a sanitizer can still report a crash */
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = 0;
    while (!error && pool->started < pool->setup.threads) {
        struct worker *worker = &pool->workers[pool->started];
        *worker = (struct worker){.pool = pool, .number = pool->started};
        error = pthread_create(&worker->thread, NULL, run_worker, worker);
        if (!error) {
            pthread_setname_np(worker->thread, "physics");
            pool->started++;
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

struct worker_pool *worker_pool_create(const struct worker_pool_setup *setup)
{
    struct worker_pool *pool = g_aligned_alloc0(1, sizeof *pool, CACHE_LINE);
    pool->setup = *setup;
    pool->claims = g_aligned_alloc0(setup->tasks, sizeof *pool->claims, CACHE_LINE);
    pool->workers = g_new0(struct worker, setup->threads);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->round_began, NULL);
    pthread_cond_init(&pool->job_ended, NULL);

    const int error = start_workers(pool);
    if (error) {
        log_error("cannot start a thread for the physics: %s", g_strerror(error));
        worker_pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void worker_pool_destroy(struct worker_pool *pool)
{
    if (!pool)
        return;
    pool->closing = true;
    wake(pool, &pool->round_began);
    for (unsigned i = 0; i < pool->started; i++)
        pthread_join(pool->workers[i].thread, NULL);
    pthread_cond_destroy(&pool->job_ended);
    pthread_cond_destroy(&pool->round_began);
    pthread_mutex_destroy(&pool->lock);
    g_free(pool->workers);
    g_aligned_free(pool->claims);
    g_aligned_free(pool);
}

void worker_pool_start(struct worker_pool *pool)
{
    pool->busy = true;
    begin_round(pool);
}

void worker_pool_wait(struct worker_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    while (pool->busy)
        pthread_cond_wait(&pool->job_ended, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
