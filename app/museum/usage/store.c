#include "app/museum/usage/store.h"

#include <errno.h>
#include <sys/stat.h>

#include "app/base/folders.h"
#include "app/museum/usage/salvage.h"

/* Two bytes of the header: 1 without a write-ahead log, 2 with one. */
enum { WRITE_VERSION_AT = 18, READ_VERSION_AT = 19 };

struct stamp {
    struct stat file, log; /* zeros for one that is missing */
    int64_t data_version;
};

struct store {
    sqlite3 *db;
    char *path, *problem, *loss;
    bool damaged, checked;
    struct stamp stamp;
};

/* A short write-ahead log that is reused in place costs a memory card the least. */
static const char writer_settings[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 32";

static bool fail(struct store *store, const char *cause)
{
    if (!store->problem)
        store->problem = g_strdup_printf("%s: %s", store->path, cause);
    return false;
}

static bool fail_as_damaged(struct store *store, const char *cause)
{
    store->damaged |= !store->problem;
    return fail(store, cause);
}

static bool check(struct store *store, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return !store->problem;
    /* The statements here are fixed, so an error in one means that the file is not as it was. */
    const int detail = sqlite3_extended_errcode(store->db);
    const bool damaged = result == SQLITE_CORRUPT || result == SQLITE_NOTADB ||
                         result == SQLITE_ERROR || result == SQLITE_TOOBIG ||
                         detail == SQLITE_IOERR_READ || detail == SQLITE_IOERR_CORRUPTFS;
    return (damaged ? fail_as_damaged : fail)(store, sqlite3_errmsg(store->db));
}

static bool execute(struct store *store, const char *sql)
{
    return !store->problem && check(store, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

static sqlite3_stmt *prepare(struct store *store, const char *sql)
{
    sqlite3_stmt *statement = NULL;
    if (!store->problem)
        check(store, sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL));
    return statement;
}

static int64_t ask(struct store *store, const char *sql)
{
    g_autoptr(sqlite3_stmt) query = prepare(store, sql);
    return query && check(store, sqlite3_step(query)) ? sqlite3_column_int64(query, 0) : 0;
}

static void lay_out(struct store *store)
{
    g_autofree char *layout =
        g_strdup_printf("PRAGMA page_size = %d; BEGIN IMMEDIATE; CREATE TABLE IF NOT EXISTS %s;"
                        "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                        TABLE_PAGE_SIZE, TABLE_DEFINITION, TABLE_APPLICATION_ID, TABLE_FORMAT);
    execute(store, layout);
}

static bool fail_as_later(struct store *store)
{
    g_clear_pointer(&store->problem, g_free);
    store->damaged = false;
    return fail(store, "a later release of Quench wrote this, and only that release can use it");
}

#define UNSPACED(text) "replace(replace(" text ", ' ', ''), char(10), '')"

static void check_format(struct store *store)
{
    const int64_t application = ask(store, "PRAGMA application_id");
    const int64_t version = ask(store, "PRAGMA user_version");
    if (table_is_later_format(application, version))
        fail_as_later(store);
    const bool has_table =
        ask(store, "SELECT count(*) FROM sqlite_schema WHERE " UNSPACED("sql") " = " UNSPACED(
                       "'CREATE TABLE " TABLE_DEFINITION "'"));
    if (!has_table && application != TABLE_APPLICATION_ID)
        fail_as_damaged(store, "this is not a file of Quench's usage counts");
    unsigned char write_version;
    table_read_bytes(store->db, WRITE_VERSION_AT, &write_version, 1);
    if (!has_table || application != TABLE_APPLICATION_ID || version != TABLE_FORMAT ||
        write_version > 2)
        fail_as_damaged(store, "its header or its schema is damaged");
}

bool store_check(struct store *store)
{
    if (store->checked)
        return !store->problem;
    store->checked = true;
    bool sound =
        ask(store, "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'") == 0;
    /* SQLite has no checksums, but a flipped bit often makes a row absurd or puts it out of order.
     */
    g_autoptr(sqlite3_stmt) query = prepare(store, TABLE_SELECT "NOT INDEXED");
    struct row row, before = {.run = -1};
    int result = SQLITE_DONE;
    while (query && sound && (result = sqlite3_step(query)) == SQLITE_ROW) {
        sound = table_read_row(query, &row) && table_compare_rows(&before, &row) < 0;
        before = row;
    }
    return check(store, result) &&
           (sound || fail_as_damaged(store, sqlite3_errstr(SQLITE_CORRUPT)));
}

static struct stamp read_stamp(struct store *store)
{
    struct stamp stamp = {.data_version = ask(store, "PRAGMA data_version")};
    g_autofree char *log = g_strconcat(store->path, "-wal", NULL);
    if (stat(store->path, &stamp.file) != 0)
        stamp.file = (struct stat){0};
    if (stat(log, &stamp.log) != 0)
        stamp.log = (struct stat){0};
    return stamp;
}

enum store_change store_change(struct store *store)
{
    const struct stamp old = store->stamp, new = read_stamp(store);
    if (new.file.st_ino != old.file.st_ino || new.file.st_dev != old.file.st_dev)
        return STORE_REPLACED;
    const bool same =
        !store->problem &&
        new.data_version == old.data_version &&new.log.st_ino == old.log.st_ino &&new.log.st_size ==
            old.log.st_size &&new.file.st_size == old.file.st_size &&new.file.st_mtim.tv_sec ==
            old.file.st_mtim.tv_sec &&new.file.st_mtim.tv_nsec == old.file.st_mtim.tv_nsec;
    return same ? STORE_SAME : STORE_WRITTEN;
}

static bool connect_to(struct store *store, enum store_access how)
{
    static const int flags[] = {[STORE_READ] = SQLITE_OPEN_READONLY,
                                [STORE_READ_BARE] = SQLITE_OPEN_READONLY,
                                [STORE_UPDATE] = SQLITE_OPEN_READWRITE,
                                [STORE_WRITE] = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE};
    g_autofree char *escaped = g_uri_escape_string(store->path, NULL, FALSE);
    g_autofree char *uri =
        g_strconcat("file:", escaped, how == STORE_READ_BARE ? "?immutable=1" : "", NULL);
    if (g_file_test(store->path, G_FILE_TEST_IS_DIR) ||
        sqlite3_open_v2(uri, &store->db, flags[how] | SQLITE_OPEN_URI, NULL) != SQLITE_OK)
        return fail(store, g_strerror(store->db ? sqlite3_system_errno(store->db) : EISDIR));
    sqlite3_busy_timeout(store->db, 5000);
    /* Staff may not write in the folder, so they can read only while the log's files are there. */
    sqlite3_file_control(store->db, NULL, SQLITE_FCNTL_PERSIST_WAL, &(int){1});
    return execute(store, "PRAGMA trusted_schema = OFF");
}

struct store *store_open(const char *path, enum store_access how)
{
    struct store *store = g_new0(struct store, 1);
    store->path = g_strdup(path);
    if (how == STORE_WRITE)
        folder_make_for(path);
    if (!connect_to(store, how))
        return store;
    /* This comes before any query, for which SQLite would delete the log of an empty file. */
    if (how != STORE_WRITE && table_file_size(store->db) == 0)
        fail_as_damaged(store, "the file is empty");
    if (how == STORE_WRITE && ask(store, "PRAGMA application_id") == 0 &&
        ask(store, "SELECT count(*) FROM sqlite_schema") == 0)
        lay_out(store);
    check_format(store);
    if ((how == STORE_UPDATE || how == STORE_WRITE) && store_check(store)) {
        execute(store, writer_settings);
        store_latest_run(store); /* the first query makes the log, which is part of the stamp */
    }
    store->stamp = read_stamp(store);
    return store;
}

struct store *store_open_in_memory(void)
{
    struct store *store = g_new0(struct store, 1);
    store->path = g_strdup("");
    store->checked = true;
    check(store, sqlite3_open(":memory:", &store->db));
    lay_out(store);
    return store;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    /* Closing copies the log into the file, which must not happen to a file that is not its own. */
    if (store->db && (store->problem || store_change(store) != STORE_SAME))
        sqlite3_db_config(store->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL);
    sqlite3_close(store->db);
    g_free(store->path);
    g_free(store->problem);
    g_free(store->loss);
    g_free(store);
}

const char *store_problem(const struct store *store)
{
    return store->problem;
}

bool store_is_damaged(const struct store *store)
{
    return store->damaged;
}

const char *store_loss(const struct store *store)
{
    return store->loss;
}

int64_t store_latest_run(struct store *store)
{
    return ask(store, "SELECT max(run) FROM counts");
}

#define UPSERT(combined)                                                                          \
    "INSERT INTO counts (run, date, trusted, name, value) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO " \
    "UPDATE SET value = " combined

struct writer {
    struct store *store;
    sqlite3_stmt *upsert;
    int64_t rows;
};

static bool write_row(void *context, int64_t run, const struct count *count)
{
    struct writer *writer = context;
    if (writer->store->problem)
        return false;
    writer->rows++;
    sqlite3_reset(writer->upsert);
    sqlite3_bind_int64(writer->upsert, 1, run);
    sqlite3_bind_int(writer->upsert, 2, count->day.date);
    sqlite3_bind_int(writer->upsert, 3, count->day.trusted);
    sqlite3_bind_text(writer->upsert, 4, count->name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(writer->upsert, 5, count->value);
    return check(writer->store, sqlite3_step(writer->upsert));
}

static bool commit(struct store *store)
{
    if (!execute(store, "COMMIT")) {
        if (store->db)
            sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
        return false;
    }
    /* Only others' writes change the data version, and those must still be noticed. */
    const int64_t data_version = store->stamp.data_version;
    store->stamp = read_stamp(store);
    store->stamp.data_version = data_version;
    return true;
}

bool store_add(struct store *store, int64_t *run, const GArray *counts)
{
    execute(store, "BEGIN IMMEDIATE");
    /* The high bits give the order; the random low bits keep two cards' runs apart. */
    const int64_t number =
        *run ? *run : ((store_latest_run(store) >> 32) + 1) << 32 | g_random_int();
    g_autoptr(sqlite3_stmt) upsert = prepare(store, UPSERT("value + excluded.value"));
    struct writer writer = {.store = store, .upsert = upsert};
    for (unsigned i = 0; i < counts->len; i++)
        write_row(&writer, number, &g_array_index(counts, struct count, i));
    if (!commit(store))
        return false;
    *run = number;
    return true;
}

static bool visit_rows(struct store *store, const char *sql, store_visitor *visit, void *context)
{
    g_autoptr(sqlite3_stmt) query = prepare(store, sql);
    int result = SQLITE_DONE;
    struct row row;
    while (query && (result = sqlite3_step(query)) == SQLITE_ROW)
        if (table_read_row(query, &row) && row.count.value > 0 &&
            !visit(context, row.run, &row.count))
            break;
    return check(store, result);
}

bool store_visit(struct store *store, store_visitor *visit, void *context)
{
    return visit_rows(store, TABLE_SELECT "ORDER BY 1 DESC, 2 DESC, 3 DESC", visit, context);
}

struct salvager {
    struct writer *writer;
    GHashTable *dates;
};

static void write_salvaged(void *context, const struct row *row)
{
    const struct salvager *salvager = context;
    g_hash_table_add(salvager->dates, g_memdup2(&row->count.day.date, sizeof(int)));
    write_row(salvager->writer, row->run, &row->count);
}

static void salvage_into(struct writer *writer, struct store *damaged)
{
    g_autoptr(GHashTable) dates = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
    const struct salvage salvage =
        salvage_read(damaged->path, write_salvaged, &(struct salvager){writer, dates});
    if (salvage.later_format) {
        fail_as_later(damaged);
        return;
    }
    const unsigned days = g_hash_table_size(dates);
    g_autofree char *missing = salvage_describe(&salvage);
    g_free(damaged->loss);
    damaged->loss = days ? g_strdup_printf("the counts of %u %s could be read; %s", days,
                                           days == 1 ? "day" : "days", missing)
                         : g_strdup("no counts could be read");
}

static int64_t merge(struct store *store, struct store *other, const char *select)
{
    execute(store, "BEGIN IMMEDIATE");
    g_autoptr(sqlite3_stmt) upsert =
        prepare(store, UPSERT("excluded.value WHERE excluded.value > value"));
    struct writer writer = {.store = store, .upsert = upsert};
    if (store_check(other))
        visit_rows(other, select, write_row, &writer);
    if (other->damaged)
        salvage_into(&writer, other);
    commit(store);
    return writer.rows;
}

int64_t store_merge(struct store *store, struct store *other)
{
    return merge(store, other, TABLE_SELECT);
}

void store_merge_run(struct store *store, struct store *other, int64_t run)
{
    g_autofree char *select = g_strdup_printf(TABLE_SELECT "WHERE run = %" G_GINT64_FORMAT, run);
    merge(store, other, select);
}

GBytes *store_export(struct store *store)
{
    store_check(store);
    sqlite3_int64 size = 0;
    unsigned char *bytes = store->problem ? NULL : sqlite3_serialize(store->db, "main", &size, 0);
    if (!bytes) {
        fail(store, "there is nothing to copy");
        return NULL;
    }
    bytes[WRITE_VERSION_AT] = bytes[READ_VERSION_AT] = 1;
    return g_bytes_new_with_free_func(bytes, (size_t)size, sqlite3_free, bytes);
}
