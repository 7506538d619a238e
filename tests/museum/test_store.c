#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "app/museum/backup/backup.h"
#include "app/museum/usage/recorder.h"
#include "app/museum/usage/usage.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* One session, and counts that must stay in step with it, spread over `days` days. */
static GArray *batch(int days)
{
    GArray *counts = counts_new();
    counts_add(counts, (struct count_day){20270101, true}, COUNT_SESSIONS, 1);
    for (int i = 0; i < days; i++)
        counts_add(counts, (struct count_day){20270101 + 10000 * i, true}, COUNT_KNOB, 1);
    return counts;
}

static int64_t total(const char *path, const char *name)
{
    struct usage usage;
    g_autofree char *problem = usage_read(&usage, path, (struct period){0});
    if (problem)
        fail_msg("%s", problem);
    const int64_t sum = usage_sum(&usage.total, name);
    usage_finish(&usage);
    return sum;
}

static void run_sql(const char *path, const char *sql)
{
    sqlite3 *db = NULL;
    sqlite3_open(path, &db);
    assert_int_equal(sqlite3_exec(db, sql, NULL, NULL, NULL), SQLITE_OK);
    sqlite3_close(db);
}

static struct recorder_state record_on(struct recorder *recorder, int days)
{
    recorder_submit(recorder, batch(days));
    assert_true(recorder_wait(recorder, SECONDS(600)));
    return recorder_state(recorder);
}

static struct recorder_state record_once(const char *path, int days)
{
    struct recorder *recorder = recorder_create(path);
    const struct recorder_state state = record_on(recorder, days);
    recorder_destroy(recorder);
    return state;
}

enum { SPREAD = 20 };

/* Says 's' when it starts and 'w' for each batch that is written. It closes and opens the store as
 * it goes, so that kills also land in recovery and in checkpoints. */
static _Noreturn void write_until_killed(const char *path, int pipe_end)
{
    GArray *counts = batch(SPREAD);
    if (write(pipe_end, "s", 1) != 1)
        _exit(1);
    for (int64_t run = 1;; run = run % 30 + 1) {
        struct store *store = store_open(path, STORE_WRITE);
        for (int i = 0; i < 4; i++)
            if (!store_add(store, &run, counts) || write(pipe_end, "w", 1) != 1)
                _exit(1);
        store_close(store);
    }
}

/* Returns how many batches the writer said were written. */
static int kill_a_writer(const char *path, GRand *random)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    const pid_t writer = fork();
    if (writer == 0)
        write_until_killed(path, ends[1]);
    close(ends[1]);
    int heard = 0, status = 0;
    char word;
    for (int wanted = g_rand_int_range(random, 1, 7);
         heard < wanted && read(ends[0], &word, 1) == 1;)
        heard++;
    g_usleep((gulong)g_rand_int_range(random, 0, 2000));
    kill(writer, SIGKILL);
    assert_int_equal(waitpid(writer, &status, 0), writer);
    assert_true(WIFSIGNALED(status));
    while (read(ends[0], &word, 1) == 1)
        heard++;
    close(ends[0]);
    return heard - 1;
}

static void a_thousand_kills_damage_nothing(void **state)
{
    const char *path = scratch_path(state, "usage.db");
    store_close(store_open(path, STORE_WRITE));
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int64_t before = 0;
    for (int kill = 0; kill < 1000; kill++) {
        const int written = kill_a_writer(path, random);
        struct usage usage;
        assert_null(usage_read(&usage, path, (struct period){0}));
        const int64_t after = usage_sum(&usage.total, COUNT_SESSIONS);
        assert_in_range(after - before, written, written + 1);
        assert_int_equal(usage_sum(&usage.total, COUNT_KNOB), SPREAD * after);
        usage_finish(&usage);
        before = after;
    }
    /* Each writer checked the file's structure as it opened it; this is the last check. */
    struct store *store = store_open(path, STORE_WRITE);
    assert_null(store_problem(store));
    store_close(store);
}

static void counts_outlast_a_missing_folder_and_a_full_disk(void **state)
{
    const char *obstacle = scratch_write(state, "data", "");
    const char *path = scratch_path(state, "data/usage.db");
    struct recorder *recorder = recorder_create(path);
    const struct recorder_state when_missing = record_on(recorder, 1);
    assert_contains(when_missing.problem, "usage.db");
    assert_int_equal(remove(obstacle), 0);
    assert_string_equal(record_on(recorder, 1).problem, "");

    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){40000, limit.rlim_max});
    const struct recorder_state when_full = record_on(recorder, 3000);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_contains(when_full.problem, "usage.db");
    assert_int_equal(total(path, COUNT_SESSIONS), 2);

    assert_string_equal(record_on(recorder, 1).problem, "");
    recorder_destroy(recorder);
    assert_int_equal(total(path, COUNT_SESSIONS), 4);
    assert_int_equal(total(path, COUNT_KNOB), 3003);
}

static void a_damaged_store_is_set_aside_and_salvaged(void **state)
{
    const char *path = scratch_path(state, "usage.db");
    record_once(path, 3000);
    run_sql(path, "PRAGMA wal_checkpoint(TRUNCATE)");
    FILE *file = fopen(path, "r+b");
    assert_non_null(file);
    fseek(file, 10L * 4096, SEEK_SET);
    fputs("a worn-out sector", file);
    fclose(file);
    assert_string_equal(record_once(path, 0).problem, "");
    assert_int_equal(total(path, COUNT_SESSIONS), 2);
    assert_in_range(total(path, COUNT_KNOB), 2500, 2999);

    const char *garbage =
        scratch_write(state, "other/usage.db", "This is no database, whatever its name says.");
    assert_string_equal(record_once(garbage, 0).problem, "");
    assert_int_equal(total(garbage, COUNT_SESSIONS), 1);
    g_autoptr(GDir) folder = g_dir_open(scratch_path(state, "other"), 0, NULL);
    int set_aside = 0;
    for (const char *name; (name = g_dir_read_name(folder));)
        set_aside += g_pattern_match_simple("usage.db.damaged-????????", name);
    assert_int_equal(set_aside, 1);
}

static void format_1_opens_and_a_later_format_is_left_alone(void **state)
{
    const char *path = scratch_path(state, "usage.db");
    g_autofree char *format_1 = NULL;
    assert_true(g_file_get_contents("tests/museum/format-1.sql", &format_1, NULL, NULL));
    run_sql(path, format_1);
    record_once(path, 0);
    assert_int_equal(total(path, COUNT_SESSIONS), 1 + 12 + 3);

    run_sql(path, "PRAGMA user_version = 2");
    const struct recorder_state refused = record_once(path, 0);
    assert_contains(refused.problem, "a later release");
    run_sql(path, "PRAGMA user_version = 1");
    assert_int_equal(total(path, COUNT_SESSIONS), 1 + 12 + 3);
}

static void the_last_trusted_date_outlasts_months_of_a_wrong_clock(void **state)
{
    const char *path = scratch_path(state, "usage.db");
    assert_int_equal(record_once(path, 11).control_usage.latest_date, 20370101);
    assert_int_equal(record_once(path, 1).control_usage.latest_date, 20270101);
    struct recorder *recorder = recorder_create(path);
    GArray *counts = counts_new();
    for (int day = 0; day < 100; day++)
        counts_add(counts, (struct count_day){19700101 + 10000 * day, false}, COUNT_STARTS, 1);
    recorder_submit(recorder, counts);
    assert_true(recorder_wait(recorder, SECONDS(600)));
    assert_int_equal(recorder_state(recorder).control_usage.latest_date, 20270101);
    recorder_destroy(recorder);
}

static void restoring_adds_each_count_once(void **state)
{
    static struct settings settings;
    const char *old_card = scratch_path(state, "old/usage.db"),
               *new_card = scratch_path(state, "new/usage.db");
    const char *stick = scratch_path(state, "stick/quench");
    struct recorder *running = recorder_create(old_card);
    record_on(running, 1);
    record_on(running, 1);
    assert_null(backup_save_usage(old_card, &settings, stick));
    record_on(running, 1);
    assert_null(backup_restore_usage(old_card, stick));
    recorder_destroy(running);
    assert_int_equal(total(old_card, COUNT_SESSIONS), 3);

    record_once(new_card, 1);
    assert_null(backup_restore_usage(new_card, stick));
    assert_null(backup_restore_usage(new_card, stick));
    assert_int_equal(total(new_card, COUNT_SESSIONS), 3);
    assert_true(g_file_test(scratch_path(state, "stick/quench/usage.html"), G_FILE_TEST_EXISTS));
    assert_false(g_file_test(scratch_path(state, "stick/quench/usage.db-wal"), G_FILE_TEST_EXISTS));

    g_autofree char *missing = backup_restore_usage(new_card, scratch_path(state, "empty"));
    assert_contains(missing, "No such file");
    run_sql(scratch_path(state, "usage.db"), "CREATE TABLE other (a)");
    g_autofree char *foreign = backup_restore_usage(new_card, scratch_path(state, ""));
    assert_contains(foreign, "not a file of Quench's");
    assert_int_equal(total(new_card, COUNT_SESSIONS), 3);
}

int main(void)
{
    /* The test that forks comes before any that starts a thread which could hold a lock. */
    const struct CMUnitTest tests[] = {
        scratch_test(a_thousand_kills_damage_nothing),
        scratch_test(counts_outlast_a_missing_folder_and_a_full_disk),
        scratch_test(a_damaged_store_is_set_aside_and_salvaged),
        scratch_test(format_1_opens_and_a_later_format_is_left_alone),
        scratch_test(the_last_trusted_date_outlasts_months_of_a_wrong_clock),
        scratch_test(restoring_adds_each_count_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
