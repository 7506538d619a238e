#include "app/museum/usage/recorder.h"

#include "app/base/log.h"
#include "app/museum/usage/keeper.h"

struct recorder {
    GThreadPool *thread;

    /* The thread's own. */
    struct losses *losses;
    struct keeper *keeper;

    /* The lock is never held while the disk is in use. */
    GMutex lock;
    GCond written;
    unsigned in_hand;
    unsigned forgetting; /* tasks in hand that strike losses, which must not show again meanwhile */
    struct recorder_state state;
};

/* Either may be NULL. */
struct task {
    GArray *counts;
    struct loss_list *seen;
};

static void write_counts(struct recorder *recorder, const GArray *counts,
                         struct recorder_state *state)
{
    g_autofree char *problem = keeper_add(recorder->keeper, counts);
    control_usage_read(keeper_counts(recorder->keeper), &state->control_usage);
    if (problem && !*state->problem)
        log_warning("usage counts wait in memory: %s", problem);
    g_strlcpy(state->problem, problem ? problem : "", sizeof state->problem);
}

static void work(void *data, void *context)
{
    struct recorder *recorder = context;
    g_autofree struct task *task = data;
    g_autoptr(GArray) counts = task->counts;
    g_autofree struct loss_list *seen = task->seen;
    struct recorder_state state = recorder_state(recorder);
    if (counts)
        write_counts(recorder, counts, &state);
    if (seen)
        losses_forget(recorder->losses, seen);
    losses_list(recorder->losses, &state.losses);

    g_mutex_lock(&recorder->lock);
    recorder->forgetting -= seen != NULL;
    if (recorder->forgetting > 0)
        state.losses.count = 0;
    recorder->state = state;
    recorder->in_hand--;
    g_cond_broadcast(&recorder->written);
    g_mutex_unlock(&recorder->lock);
}

struct recorder *recorder_create(const char *store_path)
{
    struct recorder *recorder = g_new0(struct recorder, 1);
    g_autofree char *folder = g_path_get_dirname(store_path);
    recorder->losses = losses_open(folder);
    recorder->keeper = keeper_create(store_path, recorder->losses);
    g_mutex_init(&recorder->lock);
    g_cond_init(&recorder->written);
    recorder->thread = g_thread_pool_new(work, recorder, 1, TRUE, NULL);
    return recorder;
}

void recorder_destroy(struct recorder *recorder)
{
    if (!recorder)
        return;
    g_thread_pool_free(recorder->thread, FALSE, TRUE);
    keeper_destroy(recorder->keeper);
    losses_close(recorder->losses);
    g_mutex_clear(&recorder->lock);
    g_cond_clear(&recorder->written);
    g_free(recorder);
}

static void push(struct recorder *recorder, struct task task)
{
    g_mutex_lock(&recorder->lock);
    recorder->in_hand++;
    if (task.seen) {
        recorder->forgetting++;
        recorder->state.losses.count = 0;
    }
    g_mutex_unlock(&recorder->lock);
    g_thread_pool_push(recorder->thread, g_memdup2(&task, sizeof task), NULL);
}

void recorder_submit(struct recorder *recorder, GArray *counts)
{
    push(recorder, (struct task){.counts = counts});
}

void recorder_forget_losses(struct recorder *recorder, const struct loss_list *seen)
{
    push(recorder, (struct task){.seen = g_memdup2(seen, sizeof *seen)});
}

bool recorder_wait(struct recorder *recorder, time_us timeout)
{
    const int64_t deadline = g_get_monotonic_time() + timeout;
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&recorder->lock);
    while (recorder->in_hand > 0 &&
           g_cond_wait_until(&recorder->written, &recorder->lock, deadline))
        continue;
    return recorder->in_hand == 0;
}

struct recorder_state recorder_state(struct recorder *recorder)
{
    g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&recorder->lock);
    return recorder->state;
}
