/* The usage counts to and from a folder, such as one on a USB stick. These wait for the disk, and
 * may run on any thread beside a running exhibit. Each returns NULL, or a sentence for staff that
 * says what went wrong, to be freed. */
#pragma once

#include "app/settings/settings.h"

/* Reads the whole store. */
char *backup_check_usage(const char *store_path);

/* Writes usage.html, usage.csv and usage.db into `folder`, which it makes, and syncs them. */
char *backup_save_usage(const char *store_path, const struct settings *settings,
                        const char *folder);

/* Adds the counts in `folder`'s usage.db to the store, and reads them back. Nothing is lost or
 * counted twice, however often it is done. */
char *backup_restore_usage(const char *store_path, const char *folder);
