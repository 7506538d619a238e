/* All that an exhibit has been told and has counted, in numbered folders on a USB stick. These wait
 * for the disks. Each happens wholly or not at all, and is read back before it returns true. An
 * error is a sentence for staff. So is each string that is added to `notes`, which tell what a
 * success did not cover. */
#pragma once

#include "app/museum/backup/format.h"
#include "app/settings/settings.h"

enum { BACKUPS_LISTED = 200 };

struct backup_list {
    int count;
    struct backup {
        int number;
        char title[128];       /* of the exhibit; may end in the middle of a character */
    } backups[BACKUPS_LISTED]; /* the newest first */
};

/* Always into a new folder, so that a fresh card cannot overwrite what it was to be given. If only
 * the counts cannot be read, the rest is saved with a note, since the log is most needed then. */
bool backups_save(const struct settings *settings, int *number, GPtrArray *notes, GError **error);

/* Those that were saved to the end. To have none is an error. */
bool backups_list(struct backup_list *list, GError **error);

/* Replaces the card's settings files and the set-up's, and adds the counts to those here. */
bool backups_restore(int number, GPtrArray *notes, GError **error);

/* Brings back the files that the last restore, or the last undoing, replaced. The counts stay. */
bool backups_undo(GError **error);

/* At a start: adds the counts of a restore that a power cut broke off. */
void backups_resume(void);
