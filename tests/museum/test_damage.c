/* Damage to a year's store, and files that are swapped under a running exhibit. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "app/museum/usage/keeper.h"
#include "app/museum/usage/table.h"
#include "app/museum/usage/usage.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { PAGE = TABLE_PAGE_SIZE, DAYS = 365 };

static const char *const names[] = {COUNT_SESSIONS, COUNT_KNOB, "language.en", COUNT_UPTIME_MS};
enum { NAMES = G_N_ELEMENTS(names), ROWS = DAYS * NAMES };

/* Each row's value is its own, and three bytes long, so that the row can be found in the file. */
enum { FIRST_VALUE = 0x7a0000, TODAY = 20280101 };

static struct year {
    unsigned char *bytes;
    size_t size;
    struct row rows[ROWS];
    size_t page_of[ROWS];
} year;

/* Finds a row's page by its name and value, which end its cell. Old copies in a page's unused space
 * would mislead, but a vacuum leaves none. */
static size_t find_page(const struct count *count)
{
    g_autoptr(GString) end = g_string_new(count->name);
    for (int shift = 16; shift >= 0; shift -= 8)
        g_string_append_c(end, (char)(count->value >> shift));
    const unsigned char *place = memmem(year.bytes, year.size, end->str, end->len);
    assert_non_null(place);
    return (size_t)(place - year.bytes) / PAGE;
}

static int make_year(void **state G_GNUC_UNUSED)
{
    g_autoptr(sqlite3) db = NULL;
    sqlite3_open(":memory:", &db);
    g_autoptr(GString) sql = g_string_new("CREATE TABLE " TABLE_DEFINITION ";");
    g_string_append_printf(sql, "PRAGMA application_id = %d; PRAGMA user_version = 1;",
                           TABLE_APPLICATION_ID);
    for (int i = 0; i < ROWS; i++) {
        GDate date;
        g_date_clear(&date, 1);
        g_date_set_dmy(&date, 1, G_DATE_JANUARY, 2027);
        g_date_add_days(&date, (unsigned)i / NAMES);
        struct row *row = &year.rows[i];
        *row = (struct row){
            (int64_t)(i / NAMES + 1) << 32,
            {{20270000 + 100 * (int)g_date_get_month(&date) + g_date_get_day(&date), true},
             .value = FIRST_VALUE + i}};
        g_strlcpy(row->count.name, names[i % NAMES], sizeof row->count.name);
        g_string_append_printf(sql,
                               "INSERT INTO counts VALUES (%" G_GINT64_FORMAT ", %d, 1, '%s', %d);",
                               row->run, row->count.day.date, row->count.name, FIRST_VALUE + i);
    }
    assert_int_equal(sqlite3_exec(db, g_string_append(sql, "VACUUM")->str, NULL, NULL, NULL),
                     SQLITE_OK);
    sqlite3_int64 size = 0;
    year.bytes = sqlite3_serialize(db, "main", &size, 0);
    year.size = (size_t)size;
    year.bytes[18] = year.bytes[19] = 2; /* it uses a write-ahead log */
    for (int i = 0; i < ROWS; i++)
        year.page_of[i] = find_page(&year.rows[i].count);
    return 0;
}

static int free_year(void **state G_GNUC_UNUSED)
{
    sqlite3_free(year.bytes);
    return 0;
}

struct exhibit_files {
    char *path;
    struct losses *losses;
    struct keeper *keeper;
};

static void write_in_place(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static struct exhibit_files start(void **state, const void *bytes, size_t size)
{
    static int number;
    g_autofree char *name = g_strdup_printf("%d/" STORE_FILE_NAME, number++);
    struct exhibit_files files = {.path = scratch_write(state, name, "")};
    write_in_place(files.path, bytes, size);
    g_autofree char *folder = g_path_get_dirname(files.path);
    files.losses = losses_open(folder);
    files.keeper = keeper_create(files.path, files.losses);
    return files;
}

static void count_a_start(const struct exhibit_files *files)
{
    g_autoptr(GArray) counts = counts_new();
    counts_add(counts, (struct count_day){TODAY, true}, COUNT_STARTS, 1);
    g_autofree char *problem = keeper_add(files->keeper, counts);
    if (problem)
        fail_msg("%s", problem);
}

struct outcome {
    bool kept[ROWS];
    int missing, strange; /* rows */
    int64_t starts;
    struct loss_list losses;
};

static bool compare(void *context, int64_t run, const struct count *count)
{
    struct outcome *outcome = context;
    const int64_t i = count->value - FIRST_VALUE;
    if (count->day.date == TODAY && g_str_equal(count->name, COUNT_STARTS))
        outcome->starts += count->value;
    else if (i >= 0 && i < ROWS &&
             table_compare_rows(&year.rows[i], &(struct row){run, *count}) == 0)
        outcome->kept[i] = true;
    else
        outcome->strange++;
    return true;
}

static struct outcome finish(struct exhibit_files *files)
{
    struct outcome outcome = {0};
    keeper_destroy(files->keeper);
    losses_list(files->losses, &outcome.losses);
    losses_close(files->losses);
    struct store *store = store_open(files->path, STORE_READ);
    assert_true(store_check(store) && store_visit(store, compare, &outcome));
    store_close(store);
    for (int i = 0; i < ROWS; i++)
        outcome.missing += !outcome.kept[i];
    return outcome;
}

static struct outcome run_on(void **state, const void *bytes, size_t size)
{
    struct exhibit_files files = start(state, bytes, size);
    count_a_start(&files);
    const struct outcome outcome = finish(&files);
    assert_int_equal(outcome.starts, 1);
    return outcome;
}

static void random_damage_loses_only_the_rows_on_damaged_pages(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    for (int trial = 0; trial < 100; trial++) {
        g_autofree unsigned char *bytes = g_memdup2(year.bytes, year.size);
        size_t size = year.size;
        int flips = 0;
        for (int blows = g_rand_int_range(random, 1, 4); blows > 0; blows--) {
            const size_t at = (size_t)g_rand_int_range(random, 0, (int)year.size);
            const int kind = g_rand_int_range(random, 0, 6);
            const size_t page = at / PAGE * PAGE;
            if (kind == 0)
                size = MIN(size, g_rand_boolean(random) ? at : page);
            else if (kind == 1)
                memset(bytes + page, 0, PAGE);
            else if (kind == 2)
                for (size_t i = 0; i < PAGE; i++)
                    bytes[page + i] = (unsigned char)g_rand_int(random);
            else /* one in three of the flips hits a page's header */
                bytes[kind == 3 ? page + at % 16 : at] ^=
                    (unsigned char)(1U << g_rand_int_range(random, 0, 8));
            flips += kind > 2;
        }
        const struct outcome outcome = run_on(state, bytes, size);
        for (int i = 0; i < ROWS; i++) {
            const size_t page = year.page_of[i] * PAGE;
            if (!outcome.kept[i] && page + PAGE <= size &&
                memcmp(bytes + page, year.bytes + page, PAGE) == 0)
                fail_msg("trial %d lost row %d, on a sound page", trial, i);
        }
        /* A flip can make one row into another that is just as likely, as can a cut through a
         * value. Nothing else is made up, and all other losses are reported. */
        assert_in_range(outcome.strange, 0, flips + (size % PAGE != 0));
        if (outcome.missing > outcome.strange) {
            assert_int_equal(outcome.losses.count, 1);
            assert_null(strstr(outcome.losses.lines[0], "none seem"));
        }
    }
}

static void a_flipped_bit_in_the_header_or_schema_loses_nothing(void **state)
{
    const size_t schema = (size_t)year.bytes[105] << 8 | year.bytes[106];
    for (size_t at = 0; at < PAGE; at = at == 109 ? schema : at + (at < schema ? 1 : 3)) {
        /* The versions and the identifying numbers get every bit, and other bytes one at most. */
        const bool decisive = at == 18 || at == 19 || at == 62 || at == 63 || at == 71;
        for (size_t bit = decisive ? 0 : at % 8; bit < 8; bit += decisive ? 1 : 8) {
            g_autofree unsigned char *bytes = g_memdup2(year.bytes, year.size);
            bytes[at] ^= (unsigned char)(1U << bit);
            const struct outcome outcome = run_on(state, bytes, year.size);
            if (outcome.missing || outcome.strange)
                fail_msg("bit %zu of byte %zu changed the counts", bit, at);
            if (outcome.losses.count || (at >= 60 && decisive))
                assert_contains(outcome.losses.lines[0], "365 days could be read; none seem");
        }
    }
}

static void a_cut_is_named_by_its_dates_in_health_and_in_the_report(void **state)
{
    struct exhibit_files files = start(state, year.bytes, year.size - PAGE);
    struct usage usage;
    assert_null(usage_read(&usage, files.path, (struct period){0}));
    count_a_start(&files);
    const struct outcome outcome = finish(&files);
    int last = 0;
    for (int i = 0; i < ROWS; i++)
        last = outcome.kept[i] ? year.rows[i].count.day.date : last;
    g_autofree char *words =
        g_strdup_printf("%u days could be read; some are missing from 2027-12-%02d on",
                        usage.days->len, last % 100);
    assert_contains(usage.loss, words);
    assert_contains(outcome.losses.lines[0], words);
    usage_finish(&usage);
}

static void a_later_format_is_left_alone_even_if_it_is_damaged(void **state)
{
    g_autofree unsigned char *bytes = g_memdup2(year.bytes, year.size);
    bytes[63] = 2;
    for (size_t size = year.size - PAGE; size <= year.size; size += PAGE) {
        struct exhibit_files files = start(state, bytes, size);
        g_autoptr(GArray) counts = counts_new();
        g_autofree char *problem = keeper_add(files.keeper, counts);
        assert_contains(problem, "a later release");
        keeper_destroy(files.keeper);
        losses_close(files.losses);
        g_autofree char *after = NULL;
        size_t size_after = 0;
        assert_true(g_file_get_contents(files.path, &after, &size_after, NULL));
        assert_int_equal(size_after, size);
        assert_memory_equal(after, bytes, size);
    }
}

static void the_log_of_a_ruined_file_is_read(void **state)
{
    struct exhibit_files files = start(state, year.bytes, year.size);
    count_a_start(&files);
    keeper_destroy(files.keeper);
    write_in_place(files.path, "", 0);
    files.keeper = keeper_create(files.path, files.losses);
    count_a_start(&files);
    const struct outcome outcome = finish(&files);
    assert_int_equal(outcome.starts, 2);
    assert_contains(outcome.losses.lines[0], "some are missing");
}

static void nothing_done_to_the_files_of_a_running_exhibit_loses_a_count(void **state)
{
    static const char *const deeds[] = {
        "rm -r \"$PWD\"",
        "mv \"$PWD\" \"$PWD.old\" && mkdir \"$PWD\"",
        "rm usage.db",
        "rm usage.db-wal",
        "cp usage.db x && mv x usage.db",
        ": >usage.db",
        ": >usage.db-wal",
        "truncate -s 9000 usage.db",
        "echo words >x && mv x usage.db",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(deeds); i++) {
        struct exhibit_files files = start(state, year.bytes, year.size);
        count_a_start(&files);
        g_autofree char *folder = g_path_get_dirname(files.path);
        const char *command[] = {"/bin/sh", "-c", deeds[i], NULL};
        int status = -1;
        assert_true(
            g_spawn_sync(folder, (char **)command, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL));
        assert_int_equal(status, 0);
        count_a_start(&files);
        count_a_start(&files);
        const struct outcome outcome = finish(&files);
        if (outcome.starts != 3 || outcome.missing || outcome.strange)
            fail_msg("counts changed after %s", deeds[i]);
        assert_int_equal(outcome.losses.count > 0, !strstr(deeds[i], "-wal"));
    }
}

static void a_file_that_is_copied_over_the_store_is_kept_whole(void **state)
{
    for (int running = 0; running < 2; running++) {
        struct exhibit_files files = start(state, "", 0);
        count_a_start(&files);
        if (!running)
            keeper_destroy(files.keeper);
        write_in_place(files.path, year.bytes, year.size);
        if (!running)
            files.keeper = keeper_create(files.path, files.losses);
        count_a_start(&files);
        const struct outcome outcome = finish(&files);
        assert_int_equal(outcome.missing, 0);
        assert_int_equal(outcome.starts, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(random_damage_loses_only_the_rows_on_damaged_pages),
        scratch_test(a_flipped_bit_in_the_header_or_schema_loses_nothing),
        scratch_test(a_cut_is_named_by_its_dates_in_health_and_in_the_report),
        scratch_test(a_later_format_is_left_alone_even_if_it_is_damaged),
        scratch_test(the_log_of_a_ruined_file_is_read),
        scratch_test(nothing_done_to_the_files_of_a_running_exhibit_loses_a_count),
        scratch_test(a_file_that_is_copied_over_the_store_is_kept_whole),
    };
    return cmocka_run_group_tests(tests, make_year, free_year);
}
