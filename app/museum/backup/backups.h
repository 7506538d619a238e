/* All that an exhibit has been told and has counted, in numbered folders on a USB stick. Each call
 * mounts the stick, waits for it, and unmounts it. Each returns NULL, or a sentence for staff that
 * says what went wrong, to be freed. */
#pragma once

#include "app/settings/settings.h"

/* From the top of the stick, for printf with the backup's number. */
#define BACKUP_FOLDER "Quench/backup-%03d"

enum { BACKUPS_LISTED = 200 };

struct backup_list {
    int count;
    struct backup {
        int number;
        char title[128];       /* of the exhibit; may end in the middle of a character */
    } backups[BACKUPS_LISTED]; /* the newest first */
};

/* Always into a new folder, so that a fresh card cannot overwrite what it was to be given.
 * `setup_path` is the set-up's file, which need not exist. If only the counts cannot be read, the
 * rest is saved all the same. */
char *backups_save(const struct settings *settings, const char *setup_path, int *number);

/* Those that were saved to the end. To have none is a problem. */
char *backups_list(struct backup_list *list);

/* Replaces the card's settings files and the set-up's, and adds the counts to those here. */
char *backups_restore(int number, const char *setup_path);
