#include "app/museum/usage/keeper.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "app/museum/usage/report.h"

#define PENDING_SUFFIX ".pending"

struct keeper {
    char *path, *pending_path, *log_path;
    struct losses *losses;
    struct store *file; /* NULL until it is open and holds all that `copy` does */
    struct store *copy;
    bool copy_is_whole; /* it has taken in the file once */
    int64_t run;
    GArray
        *unfiled; /* a run's number depends on the file, so counts wait for the first look at it */
};

struct keeper *keeper_create(const char *path, struct losses *losses)
{
    struct keeper *keeper = g_new0(struct keeper, 1);
    keeper->path = g_strdup(path);
    keeper->pending_path = g_strconcat(path, PENDING_SUFFIX, NULL);
    keeper->log_path = g_strconcat(path, "-wal", NULL);
    keeper->losses = losses;
    keeper->copy = store_open_in_memory();
    keeper->unfiled = counts_new();
    return keeper;
}

void keeper_destroy(struct keeper *keeper)
{
    store_close(keeper->file);
    store_close(keeper->copy);
    g_array_unref(keeper->unfiled);
    g_free(keeper->path);
    g_free(keeper->pending_path);
    g_free(keeper->log_path);
    g_free(keeper);
}

struct store *keeper_counts(const struct keeper *keeper)
{
    return keeper->copy;
}

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static void take_pending(const char *path, struct store *counts)
{
    g_autofree char *pending_path = g_strconcat(path, PENDING_SUFFIX, NULL);
    struct store *pending = store_open(pending_path, STORE_READ_BARE);
    store_merge(counts, pending);
    store_close(pending);
}

char *keeper_save_pending(const char *path, struct store *counts)
{
    take_pending(path, counts);
    g_autoptr(GBytes) bytes = store_export(counts);
    if (!bytes)
        return g_strdup(store_problem(counts));
    g_autofree char *name = g_strconcat(path, PENDING_SUFFIX, NULL);
    return report_save_file("", name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void note_new_file(struct keeper *keeper, const char *loss)
{
    if (loss && keeper->copy_is_whole)
        losses_add(keeper->losses, "the file of usage counts was damaged while the exhibit ran, "
                                   "and was rebuilt from memory with nothing missing");
    else if (loss)
        losses_add(keeper->losses, "the file of usage counts was damaged: %s", loss);
}

/* Puts the copy in the file's place. `loss` is NULL if there is no file, or else what store_loss
 * says of it. The copy is on the disk before the old file moves, so a power cut loses nothing. */
static char *make_new_file(struct keeper *keeper, const char *loss)
{
    char *problem = keeper_save_pending(keeper->path, keeper->copy);
    if (problem)
        return problem;
    note_new_file(keeper, loss);
    static const char *const suffixes[] = {"-shm", "-wal", ""};
    g_autofree char *aside = g_strdup_printf("%s.damaged-%08x", keeper->path, g_random_int());
    for (size_t i = 0; i < G_N_ELEMENTS(suffixes); i++) {
        g_autofree char *from = g_strconcat(keeper->path, suffixes[i], NULL);
        g_autofree char *to = g_strconcat(aside, suffixes[i], NULL);
        if (g_rename(from, to) != 0 && errno != ENOENT)
            return g_strdup_printf("%s: %s", from, g_strerror(errno));
    }
    if (g_rename(keeper->pending_path, keeper->path) != 0)
        return g_strdup_printf("%s: %s", keeper->path, g_strerror(errno));
    return NULL;
}

/* Takes all that the disk has into the copy, and sees to it that there is a sound file. */
static char *read_file(struct keeper *keeper)
{
    take_pending(keeper->path, keeper->copy);
    if (!exists(keeper->path)) {
        if (!keeper->copy_is_whole && exists(keeper->log_path) && !exists(keeper->pending_path))
            losses_add(keeper->losses,
                       "the file of usage counts was gone, and counting began anew");
        return make_new_file(keeper, NULL);
    }
    /* A file that was put there by hand lies beside the old one's log, which would hide its rows.
     */
    struct store *bare = store_open(keeper->path, STORE_READ_BARE);
    if (store_check(bare))
        store_merge(keeper->copy, bare);
    store_close(bare);

    struct store *file = store_open(keeper->path, STORE_UPDATE);
    store_merge(keeper->copy, file);
    if (!store_problem(file)) {
        keeper->file = file;
        return NULL;
    }
    g_autofree char *loss = g_strdup(store_loss(file));
    g_autofree char *problem = g_strdup(store_problem(file));
    store_close(file);
    return loss ? make_new_file(keeper, loss) : g_steal_pointer(&problem);
}

static char *close_if_failed(struct keeper *keeper)
{
    char *problem = g_strdup(store_problem(keeper->file));
    if (problem)
        store_close(g_steal_pointer(&keeper->file));
    return problem;
}

static char *open_file(struct keeper *keeper)
{
    char *problem = read_file(keeper);
    if (problem)
        return problem;
    keeper->copy_is_whole = true;
    /* After a restore, what is counted from now on must still come last. */
    if (store_latest_run(keeper->copy) > keeper->run)
        keeper->run = 0;
    if (!keeper->file)
        keeper->file = store_open(keeper->path, STORE_UPDATE);
    store_merge(keeper->file, keeper->copy);
    if (!store_problem(keeper->file))
        g_unlink(keeper->pending_path);
    return close_if_failed(keeper);
}

static char *write_counts(struct keeper *keeper)
{
    char *problem = keeper->file ? NULL : open_file(keeper);
    if (problem || keeper->unfiled->len == 0)
        return problem;
    if (!store_add(keeper->copy, &keeper->run, keeper->unfiled))
        return g_strdup(store_problem(keeper->copy));
    g_array_set_size(keeper->unfiled, 0);
    /* Totals are written, not increments, so a write that is repeated counts nothing twice. */
    store_merge_run(keeper->file, keeper->copy, keeper->run);
    const bool damaged = store_is_damaged(keeper->file);
    problem = close_if_failed(keeper);
    if (!damaged)
        return problem;
    g_free(problem);
    return open_file(keeper);
}

char *keeper_add(struct keeper *keeper, const GArray *counts)
{
    for (unsigned i = 0; i < counts->len; i++) {
        const struct count *count = &g_array_index(counts, struct count, i);
        counts_add(keeper->unfiled, count->day, count->name, count->value);
    }
    const enum store_change change = keeper->file ? store_change(keeper->file) : STORE_SAME;
    if (change != STORE_SAME)
        store_close(g_steal_pointer(&keeper->file));
    if (change == STORE_REPLACED)
        losses_add(keeper->losses, "the file of usage counts was removed or replaced while the "
                                   "exhibit ran; its counts go from memory into the new one");
    return write_counts(keeper);
}
