#include "app/physics/cpu/crew.h"

#include <glib.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdalign.h>
#include <stdatomic.h>

#include "app/base/log.h"
#include "app/base/time.h"

#define CACHE_LINE 64
/* A thread that is out of tasks looks this many times for the next round, then offers its core to
 * others for PATIENCE_US, then sleeps. */
#define EAGER_LOOKS 200
#define PATIENCE_US 200

struct claim {
    alignas(CACHE_LINE) atomic_uint round; /* the last one in which the task was taken */
};

struct member {
    struct crew *crew;
    unsigned number;
    pthread_t thread;
};

struct crew {
    struct crew_setup setup;
    struct claim *claims;
    struct member *members;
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

/* Passing through the lock means that a thread about to sleep has either done so or will look
 * again. */
static void wake(struct crew *crew, pthread_cond_t *condition)
{
    pthread_mutex_lock(&crew->lock);
    pthread_mutex_unlock(&crew->lock);
    pthread_cond_broadcast(condition);
}

static void begin_round(struct crew *crew)
{
    crew->round++;
    if (crew->sleepers > 0)
        wake(crew, &crew->round_began);
}

static void end_round(struct crew *crew)
{
    atomic_store_explicit(&crew->tasks_done, 0, memory_order_relaxed);
    if (!crew->closing && crew->setup.advance(crew->setup.context)) {
        begin_round(crew);
    } else {
        crew->busy = false;
        wake(crew, &crew->job_ended);
    }
}

/* Spins for a moment; true if that saw the next round begin. */
static bool glance(struct crew *crew, unsigned last)
{
    for (int look = 0; look < EAGER_LOOKS && crew->round == last && crew->busy; look++)
        relax();
    return crew->round != last;
}

static void await_round(struct crew *crew, unsigned last)
{
    if (glance(crew, last))
        return;
    const time_us deadline = time_now() + PATIENCE_US;
    while (crew->round == last && crew->busy && time_now() < deadline)
        sched_yield();
    if (crew->round != last)
        return;

    pthread_mutex_lock(&crew->lock);
    crew->sleepers++;
    while (crew->round == last && !crew->closing)
        pthread_cond_wait(&crew->round_began, &crew->lock);
    crew->sleepers--;
    pthread_mutex_unlock(&crew->lock);
}

/* Fails for a thread that comes late from an earlier round, too. */
static bool claim_task(struct crew *crew, unsigned task, unsigned round)
{
    atomic_uint *claim = &crew->claims[task].round;
    unsigned unclaimed = round - 1;
    return atomic_load_explicit(claim, memory_order_relaxed) == unclaimed &&
           atomic_compare_exchange_strong(claim, &unclaimed, round);
}

/* Does those of `count` tasks that nobody has claimed, and returns how many. */
static unsigned work_tasks(const struct member *member, unsigned round, unsigned first,
                           unsigned count, bool backwards)
{
    struct crew *crew = member->crew;
    const struct crew_setup *setup = &crew->setup;
    unsigned done = 0;
    for (unsigned i = 0; i < count; i++) {
        const unsigned task = (first + (backwards ? count - 1 - i : i)) % setup->tasks;
        if (claim_task(crew, task, round)) {
            setup->work(setup->context, task, member->number);
            done++;
        }
    }
    if (done > 0 && atomic_fetch_add(&crew->tasks_done, done) + done == setup->tasks)
        end_round(crew);
    return done;
}

static void *serve(void *argument)
{
    const struct member *member = argument;
    struct crew *crew = member->crew;
    const unsigned tasks = crew->setup.tasks;
    const unsigned first = member->number * tasks / crew->setup.threads;
    const unsigned own = (member->number + 1) * tasks / crew->setup.threads - first;
    bool helped = false;
    for (unsigned round = 0;;) {
        await_round(crew, round);
        if (crew->closing)
            return NULL;
        round = crew->round;
        work_tasks(member, round, first, own, false);
        /* Even looking at others' claims slows them, so wait a moment unless they needed help last
         * time. Then start from the end that they reach last. */
        helped = (helped || !glance(crew, round)) &&
                 work_tasks(member, round, first + own, tasks - own, true) > 0;
    }
}

/* Returns 0 or an error number. Signals are left to the threads that expect them. */
static int start_members(struct crew *crew)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigdelset(&all, SIGSEGV); /* so that a sanitizer can still report a crash */
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int error = 0;
    while (!error && crew->started < crew->setup.threads) {
        struct member *member = &crew->members[crew->started];
        *member = (struct member){.crew = crew, .number = crew->started};
        error = pthread_create(&member->thread, NULL, serve, member);
        if (!error) {
            pthread_setname_np(member->thread, "physics");
            crew->started++;
        }
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

struct crew *crew_create(const struct crew_setup *setup)
{
    struct crew *crew = g_aligned_alloc0(1, sizeof *crew, CACHE_LINE);
    crew->setup = *setup;
    crew->claims = g_aligned_alloc0(setup->tasks, sizeof *crew->claims, CACHE_LINE);
    crew->members = g_new0(struct member, setup->threads);
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->round_began, NULL);
    pthread_cond_init(&crew->job_ended, NULL);

    const int error = start_members(crew);
    if (error) {
        log_error("cannot start a thread for the physics: %s", g_strerror(error));
        crew_destroy(crew);
        return NULL;
    }
    return crew;
}

void crew_destroy(struct crew *crew)
{
    if (!crew)
        return;
    crew->closing = true;
    wake(crew, &crew->round_began);
    for (unsigned i = 0; i < crew->started; i++)
        pthread_join(crew->members[i].thread, NULL);
    pthread_cond_destroy(&crew->job_ended);
    pthread_cond_destroy(&crew->round_began);
    pthread_mutex_destroy(&crew->lock);
    g_free(crew->members);
    g_aligned_free(crew->claims);
    g_aligned_free(crew);
}

void crew_start(struct crew *crew)
{
    crew->busy = true;
    begin_round(crew);
}

void crew_wait(struct crew *crew)
{
    pthread_mutex_lock(&crew->lock);
    while (crew->busy)
        pthread_cond_wait(&crew->job_ended, &crew->lock);
    pthread_mutex_unlock(&crew->lock);
}
