/* Keeps the store's file whole. It holds a copy of all counts in memory, from
 * which it fills a file that was damaged, removed or replaced. One thread at a time may use it. */
#pragma once

#include "app/museum/usage/losses.h"
#include "app/museum/usage/store.h"

struct keeper;

/* Touches no file yet. What it finds damaged goes to `losses`, which must outlive it. */
struct keeper *keeper_create(const char *path, struct losses *losses);
void keeper_destroy(struct keeper *keeper);

/* Returns NULL once the counts are on the disk. Else it keeps them for the next call and returns
 * the cause, to be freed. */
char *keeper_add(struct keeper *keeper, const GArray *counts);

/* The copy in memory, to be read. */
struct store *keeper_counts(const struct keeper *keeper);

/* Leaves `counts` beside the store at `path`, for its keeper to take over. Returns NULL, or the
 * cause of a failure, to be freed. */
char *keeper_save_pending(const char *path, struct store *counts);
