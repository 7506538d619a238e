#include "app/museum/usage/found.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdio.h>

#include "app/base/log.h"
#include "app/museum/usage/keeper.h"

#define REPAIRED "the card's data partition was repaired"

/* The set-up lies in the state folder itself, so it is found loose or in one folder. Deeper ones
 * are older copies. */
enum { SETUP_DEPTH = 1, MOST_DEPTH = 8 };

struct search {
    struct store *counts;
    int64_t most_rows; /* in one file, which is taken for the store itself */
    char *loss;        /* if that file is damaged */
    char *problem;     /* of a file that must be kept for another try */
    char *setup;
    int setup_depth;
    time_t setup_time;
};

static bool is_setup(const char *path)
{
    char start[sizeof SETTINGS_SAVED_HEADING] = "";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    const bool has_heading = fread(start, 1, sizeof start - 1, file) == sizeof start - 1 &&
                             g_str_equal(start, SETTINGS_SAVED_HEADING);
    fclose(file);
    return has_heading || g_str_has_suffix(path, "/" SETTINGS_SAVED_NAME);
}

static void weigh_setup(struct search *search, const char *path, int depth, time_t time)
{
    const bool better = !search->setup || depth < search->setup_depth ||
                        (depth == search->setup_depth && time > search->setup_time);
    if (depth > SETUP_DEPTH || !better)
        return;
    g_free(search->setup);
    search->setup = g_strdup(path);
    search->setup_depth = depth;
    search->setup_time = time;
}

/* Any file is tried: to the store, a nameless log or a store without its header is just damaged. */
static void take_counts(struct search *search, const char *path)
{
    struct store *store = store_open(path, STORE_READ_BARE);
    const int64_t rows = store_merge(search->counts, store);
    if (rows > search->most_rows) {
        search->most_rows = rows;
        g_free(search->loss);
        search->loss = g_strdup(store_loss(store));
    }
    if (store_problem(store) && !store_is_damaged(store) && !search->problem)
        search->problem = g_strdup(store_problem(store));
    store_close(store);
}

// NOLINTNEXTLINE(misc-no-recursion): MOST_DEPTH ends it
static void look_in(struct search *search, const char *folder, int depth)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        if (g_lstat(path, &status) != 0)
            continue;
        if (S_ISDIR(status.st_mode) && depth < MOST_DEPTH)
            look_in(search, path, depth + 1);
        else if (S_ISREG(status.st_mode) && is_setup(path))
            weigh_setup(search, path, depth, status.st_mtime);
        else if (S_ISREG(status.st_mode))
            take_counts(search, path);
    }
}

/* A set-up that staff have made since is the one that they want. */
static char *adopt_setup(const char *found, const char *state_folder, struct losses *losses)
{
    g_autofree char *path = g_build_filename(state_folder, SETTINGS_SAVED_NAME, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    losses_add(losses, REPAIRED ", and the set-up was brought back; see that it is right");
    return g_rename(found, path) == 0 ? NULL : g_strdup_printf("%s: %s", path, g_strerror(errno));
}

static char *adopt_counts(const struct search *search, const char *state_folder,
                          struct losses *losses)
{
    g_autofree char *path = g_build_filename(state_folder, STORE_FILE_NAME, NULL);
    char *problem = keeper_save_pending(path, search->counts);
    if (!problem)
        losses_add(losses, REPAIRED ", and usage counts were brought back%s%s",
                   search->loss ? ": " : "", search->loss ? search->loss : "");
    return problem;
}

void found_adopt(const char *state_folder)
{
    g_autofree char *folder = g_build_filename(state_folder, "found", NULL);
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return;
    struct losses *losses = losses_open(state_folder);
    struct search search = {.counts = store_open_in_memory()};
    look_in(&search, folder, 0);
    g_autofree char *of_setup =
        search.setup ? adopt_setup(search.setup, state_folder, losses) : NULL;
    g_autofree char *of_counts =
        search.most_rows ? adopt_counts(&search, state_folder, losses) : NULL;
    const char *problem = of_setup ? of_setup : of_counts ? of_counts : search.problem;
    if (problem) {
        losses_add(losses, REPAIRED ", but not all could be brought back: %s", problem);
    } else {
        if (!search.setup && !search.most_rows)
            losses_add(losses, REPAIRED ", and what was set aside held no counts and no set-up");
        g_autofree char *scraps = g_strdup_printf("%s/scraps-%08x", state_folder, g_random_int());
        if (g_rename(folder, scraps) != 0)
            log_warning("cannot rename %s: %s", folder, g_strerror(errno));
    }
    store_close(search.counts);
    g_free(search.loss);
    g_free(search.problem);
    g_free(search.setup);
    losses_close(losses);
}
