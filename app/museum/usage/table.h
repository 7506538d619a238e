/* The store's one table, and what a row of it can hold. */
#pragma once

#include <sqlite3.h>

#include "app/museum/usage/counts.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sqlite3_stmt, sqlite3_finalize)

#define TABLE_APPLICATION_ID 0x51756e63 /* "Qunc" */
#define TABLE_FORMAT 1
#define TABLE_PAGE_SIZE 4096

/* A run is a stretch of one process's life. Counts only grow within a run, and no two runs share a
 * number, so the larger of two copies of a row is the later one: that makes merging exact. */
#define TABLE_DEFINITION                                                                      \
    "counts (run INTEGER, date INTEGER, trusted INTEGER, name TEXT, value INTEGER NOT NULL, " \
    "PRIMARY KEY (run, date, trusted, name)) WITHOUT ROWID"
#define TABLE_SELECT "SELECT run, date, trusted, name, value FROM counts "

struct row {
    int64_t run;
    struct count count;
};

/* Reads the row that a TABLE_SELECT stands on. False if only damage can have made it. */
bool table_read_row(sqlite3_stmt *query, struct row *row);

/* By primary key. */
int table_compare_rows(const struct row *a, const struct row *b);

/* Whether a file's two identifying numbers name a later release's format. A format is never given a
 * number that one flipped bit can make of an earlier one, so the next is 2, and none is 3 or 5. */
bool table_is_later_format(int64_t application_id, int64_t version);

/* Reads the database's file past SQLite's checks, with zeros for what is missing or unreadable.
 * Opening the file a second time would not do: closing that drops the locks of the whole process.
 */
void table_read_bytes(sqlite3 *db, int64_t offset, void *bytes, int size);
int64_t table_file_size(sqlite3 *db);
