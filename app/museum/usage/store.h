/* The usage counts in an SQLite file. One thread at a time may use a store; any number of stores
 * and processes may have the same file open. */
#pragma once

#include "app/museum/usage/counts.h"

#define STORE_FILE_NAME "usage.db"

enum store_access {
    STORE_READ,
    STORE_READ_BARE, /* as if no write-ahead log lay beside the file */
    STORE_UPDATE,    /* an empty file counts as damaged */
    STORE_WRITE,     /* makes the file if need be */
};

struct store;

/* Never NULL. After a failure, here or later, every call fails until the store is opened anew. */
struct store *store_open(const char *path, enum store_access how);
struct store *store_open_in_memory(void);
void store_close(struct store *store); /* accepts NULL */

/* NULL, or the cause of the first failure, with the file's name. */
const char *store_problem(const struct store *store);
/* Also true of a file that is no store at all, but not of a later release's. */
bool store_is_damaged(const struct store *store);
/* Looks at every page and row, as opening for writing does. False on any problem. */
bool store_check(struct store *store);

/* What others have done to the file since this store last opened it or wrote to it. */
enum store_change { STORE_SAME, STORE_WRITTEN, STORE_REPLACED /* or removed */ };
enum store_change store_change(struct store *store);

/* The run that was begun last, or 0. */
int64_t store_latest_run(struct store *store);

/* Adds all of the counts or none, and returns once they are on the disk. They are filed under
 * `*run`; for 0, a new run is numbered after all others. */
bool store_add(struct store *store, int64_t *run, const GArray *counts);

/* Calls `visit`, from the latest run and day backwards, until it returns false. */
typedef bool store_visitor(void *context, int64_t run, const struct count *count);
bool store_visit(struct store *store, store_visitor *visit, void *context);

/* Takes over what `other` has and `store` lacks: as much as can be read, if `other` is damaged.
 * Look at the problems of both. Returns how many rows were read. */
int64_t store_merge(struct store *store, struct store *other);
/* The same for one run of a sound store. */
void store_merge_run(struct store *store, struct store *other, int64_t run);
/* After a damaged store was the `other` of a merge: what was kept and what is missing, as a clause
 * for people. Else NULL. */
const char *store_loss(const struct store *store);

/* The whole store as the bytes of a file that stands alone; NULL on failure. */
GBytes *store_export(struct store *store);
