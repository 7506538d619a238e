/* A save, a restore and an undoing, each broken at every one of its steps in three ways, between
 * cards with random files. */
#include "app/museum/backup/backups.h"
#include "app/museum/backup/helper/restore.h"
#include "app/museum/usage/usage.h"
#include "tests/support/scratch.h"
#include "tests/support/stick_rig.h"
#include "tests/support/test.h"

enum { SEEDS = 2, SAVED_STARTS = 7 };

static void write_on(void **state, const char *card, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(card, name, NULL);
    g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));
    assert_true(tree_write(scratch_path(state, path), bytes, NULL));
}

/* Puts in a new card. Of two seeds' files, some are alike, some differ and some are on one only. */
static void insert_random_card(void **state, unsigned seed)
{
    static const char *const names[] = {"card/logo.png",           "card/Our Logo.JPG",
                                        "card/art/wide/logo.svg",  "card/translations/it.po",
                                        "card/translations/nl.po", "state/setup.ini"};
    static int cards;
    g_autofree char *card = g_strdup_printf("card-%d", cards++);
    stick_rig_insert(state, card);
    stick_rig.card_writable = true;
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        const int kind = g_rand_int_range(random, 0, 3);
        g_autofree char *text = g_strdup_printf("knob.axis = %d%*s\n", kind, i ? 0 : 20000, "");
        if (kind)
            write_on(state, card, names[i], text);
    }
    g_autofree char *settings = g_strdup_printf("[exhibit]\ntitle = Card %u\n", seed);
    write_on(state, card, "card/quench.ini", settings);
    write_on(state, card, "card/cmdline.txt", "quiet");
    stick_rig_restart();
}

static char *store_path(void)
{
    return g_build_filename(stick_rig.places.state, STORE_FILE_NAME, NULL);
}

static void count_starts(void)
{
    g_autofree char *path = store_path();
    g_autoptr(GArray) counts = g_array_new(FALSE, FALSE, sizeof(struct count));
    const struct count count = {
        .day = {20270301, true}, .name = COUNT_STARTS, .value = SAVED_STARTS};
    g_array_append_val(counts, count);
    struct store *store = store_open(path, STORE_WRITE);
    assert_true(store_add(store, &(int64_t){0}, counts));
    store_close(store);
}

static int64_t starts(void)
{
    g_autofree char *path = store_path();
    struct usage usage;
    g_autofree char *problem = usage_read(&usage, path, (struct period){0});
    const int64_t sum = problem ? 0 : usage_sum(&usage.total, COUNT_STARTS);
    usage_finish(&usage);
    return sum;
}

static bool save(int *number, GError **error)
{
    static struct settings settings;
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    return backups_save(&settings, number, notes, error);
}

static bool restore(int number, GError **error)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    return backups_restore(number, notes, error);
}

static void assert_settings(const char *expected)
{
    g_autofree char *found = stick_rig_settings();
    assert_string_equal(found, expected);
}

struct trial {
    unsigned seed;
    enum disk_fault fault;
    int step;
    int number;  /* of a whole backup from the seed's card */
    char *saved; /* that card's settings */
};

static void arm(const struct trial *trial)
{
    stick_rig_await_idle();
    stick_rig.fault = trial->fault;
    stick_rig.fault_step = trial->step;
    stick_rig.steps = 0;
}

/* Whether the fault came. If not, the last step has been tried. */
static bool was_reached(const struct trial *trial)
{
    stick_rig_await_idle();
    return stick_rig.steps > trial->step;
}

/* Starts the exhibit again, with a second power cut on the way. */
static void restart(const struct trial *trial)
{
    arm(&(struct trial){.fault = FAULT_POWER_CUT, .step = trial->step * 7 % 40});
    restore_settle(&stick_rig.places, NULL);
    stick_rig_restart();
}

/* Returns whether the settings are now the new ones. What was said of them has to be true. */
static bool expect_old_or_new(const struct trial *trial, const GError *error, const char *old,
                              const char *new)
{
    const bool said_unchanged = error && g_str_has_prefix(error->message, RESTORE_UNCHANGED);
    if (trial->fault != FAULT_POWER_CUT) {
        assert_settings(error ? old : new);
        assert_false(stick_rig.card_writable);
    }
    restart(trial);
    g_autofree char *found = stick_rig_settings();
    const bool is_new = g_str_equal(found, new);
    assert_settings(!error || (is_new && !said_unchanged) ? new : old);
    return is_new;
}

static bool try_restore(void **state, const struct trial *trial)
{
    insert_random_card(state, trial->seed + 100);
    g_autofree char *old = stick_rig_settings();
    g_autoptr(GError) error = NULL;
    arm(trial);
    restore(trial->number, &error);
    const bool reached = was_reached(trial);
    assert_true(reached || !error);
    const bool is_new = expect_old_or_new(trial, error, old, trial->saved);
    assert_int_equal(starts(), is_new ? SAVED_STARTS : 0);
    assert_int_equal(backups_undo(NULL), is_new);
    assert_settings(old);
    return reached;
}

static bool try_undo(void **state, const struct trial *trial)
{
    insert_random_card(state, trial->seed + 100);
    g_autofree char *first = stick_rig_settings();
    g_autofree char *folder = format_folder(stick_rig.places.stick, trial->number);
    g_autoptr(GTree) snapshot = format_read(folder, NULL, NULL);
    g_tree_remove(snapshot, STORE_FILE_NAME);
    assert_true(restore_apply(&stick_rig.places, snapshot, NULL));
    g_autoptr(GError) error = NULL;
    arm(trial);
    backups_undo(&error);
    const bool reached = was_reached(trial);
    assert_true(reached || !error);
    const bool undone = expect_old_or_new(trial, error, trial->saved, first);
    /* Whichever it is, the other can still be had. */
    assert_true(backups_undo(NULL));
    assert_settings(undone ? trial->saved : first);
    return reached;
}

/* On the card that was saved before. A backup that is listed has to be whole. */
static bool try_save(G_GNUC_UNUSED void **state, const struct trial *trial)
{
    int number = 0;
    arm(trial);
    const bool saved = save(&number, NULL);
    const bool reached = was_reached(trial);
    assert_true(reached || saved);
    stick_rig_restart();
    assert_settings(trial->saved);

    g_autofree char *earlier = format_folder(stick_rig.places.stick, trial->number);
    g_autofree char *folder = format_folder(stick_rig.places.stick, number);
    g_autofree char *title = format_title(folder);
    g_autoptr(GTree) expected = format_read(earlier, NULL, NULL);
    g_autoptr(GTree) found = format_read(folder, NULL, NULL);
    assert_int_equal(title != NULL, found != NULL);
    assert_true(saved == (found != NULL) || (!saved && trial->fault == FAULT_POWER_CUT));
    SNAPSHOT_FOR_EACH (file, expected) {
        GBytes *copy = found ? g_tree_lookup(found, g_tree_node_key(file)) : NULL;
        assert_true(!found || (copy && g_bytes_equal(copy, g_tree_node_value(file))));
    }
    format_discard(folder);
    return reached;
}

static void break_every_step(void **state, bool (*try)(void **state, const struct trial *trial))
{
    for (unsigned seed = 1; seed <= SEEDS; seed++) {
        insert_random_card(state, seed);
        count_starts();
        g_autofree char *saved = stick_rig_settings();
        struct trial trial = {.seed = seed, .saved = saved};
        assert_true(save(&trial.number, NULL));
        /* Every seed has its power cuts, and the first has the other faults too. */
        const enum disk_fault last = seed == 1 ? FAULT_LIE : FAULT_POWER_CUT;
        for (trial.fault = FAULT_POWER_CUT; trial.fault <= last; trial.fault++) {
            for (trial.step = 0; try(state, &trial); trial.step++)
                continue;
            assert_true(trial.step > 20);
        }
    }
}

static void a_restore_leaves_the_old_settings_or_the_new(void **state)
{
    break_every_step(state, try_restore);
}

static void so_does_undoing_one(void **state)
{
    break_every_step(state, try_undo);
}

static void a_save_leaves_a_whole_backup_or_none(void **state)
{
    break_every_step(state, try_save);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stick_test(a_restore_leaves_the_old_settings_or_the_new),
        stick_test(so_does_undoing_one),
        stick_test(a_save_leaves_a_whole_backup_or_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
