#include "app/museum/usage/store.h"

#include <errno.h>
#include <sqlite3.h>

#include "app/base/folders.h"

#define APPLICATION_ID 0x51756e63 /* "Qunc" */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

struct store {
    sqlite3 *db;
    char *path, *problem;
    bool damaged;
    bool blank; /* an empty file that no writer has laid out yet */
};

/* A run is one life of the process. Counts only grow within a run, and no two runs share a number,
 * so the larger of two copies of a row is the later one: that makes merging exact. */
static const char layout[] =
    "BEGIN IMMEDIATE;"
    "CREATE TABLE IF NOT EXISTS counts (run INTEGER, date INTEGER, trusted INTEGER, name TEXT,"
    " value INTEGER NOT NULL, PRIMARY KEY (run, date, trusted, name)) WITHOUT ROWID;"
    "PRAGMA application_id = " G_STRINGIFY(APPLICATION_ID) ";"
                                                           "PRAGMA user_version = " G_STRINGIFY(
                                                               STORE_FORMAT) ";"
                                                                             "COMMIT";

/* A short write-ahead log that is reused in place costs a memory card the least. */
static const char writer_settings[] =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 32";

static bool fail(struct store *store, const char *cause)
{
    if (!store->problem)
        store->problem = g_strdup_printf("%s: %s", store->path, cause);
    return false;
}

static bool check(struct store *store, int result)
{
    if (result == SQLITE_OK || result == SQLITE_ROW || result == SQLITE_DONE)
        return !store->problem;
    store->damaged |= result == SQLITE_CORRUPT || result == SQLITE_NOTADB;
    return fail(store, sqlite3_errmsg(store->db));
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

static void check_format(struct store *store)
{
    execute(store, "BEGIN");
    const int64_t application = ask(store, "PRAGMA application_id");
    store->blank = application == 0 && ask(store, "SELECT count(*) FROM sqlite_schema") == 0;
    if (!store->blank && application != APPLICATION_ID)
        fail(store, "this is not a file of Quench's usage counts");
    if (ask(store, "PRAGMA user_version") > STORE_FORMAT)
        fail(store, "a later release of Quench wrote this, and only that release can use it");
    execute(store, "COMMIT");
}

/* Damage is found while it is fresh, and not only when a report is due. */
static void check_whole(struct store *store)
{
    if (ask(store, "SELECT count(*) FROM pragma_quick_check WHERE quick_check != 'ok'") > 0) {
        store->damaged = true;
        fail(store, sqlite3_errstr(SQLITE_CORRUPT));
    }
}

struct store *store_open(const char *path, enum store_access how)
{
    struct store *store = g_new0(struct store, 1);
    store->path = g_strdup(path);
    if (how == STORE_WRITE)
        folder_make_for(path);
    const int flags =
        how == STORE_WRITE ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY;
    if (g_file_test(path, G_FILE_TEST_IS_DIR) ||
        sqlite3_open_v2(path, &store->db, flags, NULL) != SQLITE_OK) {
        fail(store, g_strerror(store->db ? sqlite3_system_errno(store->db) : EISDIR));
        return store;
    }
    sqlite3_busy_timeout(store->db, 5000);
    /* Staff may not write in the folder, so they can read only while the log's files are there. */
    sqlite3_file_control(store->db, NULL, SQLITE_FCNTL_PERSIST_WAL, &(int){1});
    execute(store, "PRAGMA trusted_schema = OFF");
    check_format(store);
    if (how == STORE_WRITE) {
        check_whole(store);
        if (execute(store, writer_settings) && store->blank)
            store->blank = !execute(store, layout);
    }
    return store;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    sqlite3_close(store->db);
    g_free(store->path);
    g_free(store->problem);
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

#define UPSERT(combined)                                                                          \
    "INSERT INTO counts (run, date, trusted, name, value) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO " \
    "UPDATE SET value = " combined

struct writer {
    struct store *store;
    sqlite3_stmt *upsert;
};

static bool write_row(void *context, int64_t run, const struct count *count)
{
    const struct writer *writer = context;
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
    if (execute(store, "COMMIT"))
        return true;
    if (store->db)
        sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

bool store_add(struct store *store, int64_t *run, const GArray *counts)
{
    execute(store, "BEGIN IMMEDIATE");
    /* The high bits give the order; the random low bits keep two cards' runs apart. */
    const int64_t number =
        *run ? *run
             : ask(store, "SELECT (coalesce(max(run), 0) >> 32) + 1 << 32 FROM counts") |
                   g_random_int();
    g_autoptr(sqlite3_stmt) upsert = prepare(store, UPSERT("value + excluded.value"));
    for (unsigned i = 0; i < counts->len && !store->problem; i++)
        write_row(&(struct writer){store, upsert}, number, &g_array_index(counts, struct count, i));
    if (!commit(store))
        return false;
    *run = number;
    return true;
}

static void visit_rows(struct store *store, sqlite3_stmt *query, store_visitor *visit,
                       void *context)
{
    int result;
    while ((result = sqlite3_step(query)) == SQLITE_ROW) {
        struct count count = {
            .day = {sqlite3_column_int(query, 1), sqlite3_column_int(query, 2) != 0},
            .value = sqlite3_column_int64(query, 4),
        };
        const char *name = (const char *)sqlite3_column_text(query, 3);
        g_strlcpy(count.name, name ? name : "", sizeof count.name);
        /* No real count comes near 2^40, and sums of the others cannot overflow. */
        const bool sound =
            count.value > 0 && count.value >> 40 == 0 && g_utf8_validate(count.name, -1, NULL);
        if (sound && !visit(context, sqlite3_column_int64(query, 0), &count))
            break;
    }
    check(store, result);
}

#define ROWS "SELECT run, date, trusted, name, value FROM counts ORDER BY "

bool store_visit(struct store *store, store_visitor *visit, void *context)
{
    g_autoptr(sqlite3_stmt) query =
        store->blank ? NULL : prepare(store, ROWS "1 DESC, 2 DESC, 3 DESC");
    if (query)
        visit_rows(store, query, visit, context);
    return !store->problem;
}

void store_merge(struct store *store, struct store *other)
{
    execute(store, "BEGIN IMMEDIATE");
    g_autoptr(sqlite3_stmt) upsert = prepare(store, UPSERT("max(value, excluded.value)"));
    g_autoptr(sqlite3_stmt) from_the_start = other->blank ? NULL : prepare(other, ROWS "1, 2, 3");
    struct writer writer = {store, upsert};
    /* Reading from both ends saves all but the damaged stretch. */
    if (upsert && !store_visit(other, write_row, &writer) && from_the_start)
        visit_rows(other, from_the_start, write_row, &writer);
    commit(store);
}

GBytes *store_export(struct store *store)
{
    check_whole(store);
    sqlite3_int64 size = 0;
    unsigned char *bytes = store->problem ? NULL : sqlite3_serialize(store->db, "main", &size, 0);
    if (!bytes) {
        fail(store, "there is nothing to copy");
        return NULL;
    }
    /* The header's two format bytes: 1 says that no write-ahead log lies beside the file. */
    bytes[18] = bytes[19] = 1;
    return g_bytes_new_with_free_func(bytes, (size_t)size, sqlite3_free, bytes);
}
