#include "app/museum/usage/recorder.h"

#include <glib/gstdio.h>

#include "app/base/log.h"
#include "app/museum/usage/store.h"

struct recorder {
    GThreadPool *thread;

    /* The thread's own. */
    char *path;
    struct store *store;
    int64_t run;
    GArray *unwritten;

    /* The lock is never held while the disk is in use. */
    GMutex lock;
    GCond written;
    unsigned in_hand;
    struct recorder_state state;
};

/* Returns the new name, or NULL. No earlier damaged file is overwritten. */
static char *set_aside(const char *path)
{
    static const char *const suffixes[] = {"", "-wal", "-shm"};
    g_autofree char *aside = g_strdup_printf("%s.damaged-%08x", path, g_random_int());
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *from = g_strconcat(path, suffixes[i], NULL);
        g_autofree char *to = g_strconcat(aside, suffixes[i], NULL);
        if (g_rename(from, to) != 0 && i == 0)
            return NULL;
    }
    return g_steal_pointer(&aside);
}

static void replace_damaged(struct recorder *recorder)
{
    log_warning("%s", store_problem(recorder->store));
    store_close(recorder->store);
    g_autofree char *aside = set_aside(recorder->path);
    recorder->store = store_open(recorder->path, STORE_WRITE);
    if (!aside)
        return;
    log_warning("a new usage store takes over what can be read; the old one is now %s", aside);
    struct store *damaged = store_open(aside, STORE_READ);
    store_merge(recorder->store, damaged);
    store_close(damaged);
}

static bool write_unwritten(struct recorder *recorder)
{
    if (!recorder->store)
        recorder->store = store_open(recorder->path, STORE_WRITE);
    if (store_add(recorder->store, &recorder->run, recorder->unwritten))
        return true;
    if (!store_is_damaged(recorder->store))
        return false;
    replace_damaged(recorder);
    return store_add(recorder->store, &recorder->run, recorder->unwritten);
}

static void record(void *task, void *context)
{
    struct recorder *recorder = context;
    g_autoptr(GArray) counts = task;
    for (unsigned i = 0; i < counts->len; i++) {
        const struct count *count = &g_array_index(counts, struct count, i);
        counts_add(recorder->unwritten, count->day, count->name, count->value);
    }
    struct recorder_state state = recorder_state(recorder);
    if (write_unwritten(recorder)) {
        g_array_set_size(recorder->unwritten, 0);
        control_usage_read(recorder->store, &state.control_usage);
    }
    const char *problem = store_problem(recorder->store);
    if (problem && !*state.problem)
        log_warning("usage counts wait in memory: %s", problem);
    g_strlcpy(state.problem, problem ? problem : "", sizeof state.problem);
    if (problem)
        store_close(g_steal_pointer(&recorder->store));

    g_mutex_lock(&recorder->lock);
    recorder->state = state;
    recorder->in_hand--;
    g_cond_broadcast(&recorder->written);
    g_mutex_unlock(&recorder->lock);
}

struct recorder *recorder_create(const char *store_path)
{
    struct recorder *recorder = g_new0(struct recorder, 1);
    recorder->path = g_strdup(store_path);
    recorder->unwritten = counts_new();
    g_mutex_init(&recorder->lock);
    g_cond_init(&recorder->written);
    recorder->thread = g_thread_pool_new(record, recorder, 1, TRUE, NULL);
    return recorder;
}

void recorder_destroy(struct recorder *recorder)
{
    if (!recorder)
        return;
    g_thread_pool_free(recorder->thread, FALSE, TRUE);
    store_close(recorder->store);
    g_array_unref(recorder->unwritten);
    g_mutex_clear(&recorder->lock);
    g_cond_clear(&recorder->written);
    g_free(recorder->path);
    g_free(recorder);
}

void recorder_submit(struct recorder *recorder, GArray *counts)
{
    g_mutex_lock(&recorder->lock);
    recorder->in_hand++;
    g_mutex_unlock(&recorder->lock);
    g_thread_pool_push(recorder->thread, counts, NULL);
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
