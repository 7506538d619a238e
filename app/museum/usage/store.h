/* The usage counts in an SQLite file. One thread at a time may use a store; any number of stores
 * and processes may have the same file open. */
#pragma once

#include "app/museum/usage/counts.h"

#define STORE_FILE_NAME "usage.db"

#define STORE_FORMAT 1

enum store_access { STORE_READ, STORE_WRITE /* makes the file if need be */ };

struct store;

/* Never NULL. After a failure, here or later, every call fails until the store is opened anew. */
struct store *store_open(const char *path, enum store_access how);
void store_close(struct store *store); /* accepts NULL */

/* NULL, or the cause of the first failure, with the file's name. */
const char *store_problem(const struct store *store);
bool store_is_damaged(const struct store *store);

/* Adds all of the counts or none, and returns once they are on the disk. They are filed under
 * `*run`; for 0, a new run is numbered after all others. */
bool store_add(struct store *store, int64_t *run, const GArray *counts);

/* Calls `visit`, from the latest run and day backwards, until it returns false. */
typedef bool store_visitor(void *context, int64_t run, const struct count *count);
bool store_visit(struct store *store, store_visitor *visit, void *context);

/* Takes over what `other` has and `store` lacks: as much as can be read, if `other` is damaged.
 * Look at the problems of both. */
void store_merge(struct store *store, struct store *other);

/* The whole store as the bytes of a file that stands alone; NULL on failure. */
GBytes *store_export(struct store *store);
