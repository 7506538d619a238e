/* Makes the card's files those of a snapshot. Only what differs is written, so it can be repeated
 * after an interruption, and the QUENCH drive is writable only if it has to change. */
#pragma once

#include "app/museum/backup/snapshot.h"

/* Where a backup's counts wait in the state folder for the exhibit to add them. */
#define INSTALL_COUNTS_NAME "restored/usage.db"

struct places {
    const char *stick;   /* where it is mounted */
    const char *card;    /* the QUENCH drive, mounted read-only */
    const char *state;   /* the exhibit's state folder, a mount of the data partition */
    const char *records; /* a folder of that partition which only root can write */
    const char *version; /* the file with the image's name */
};

/* Whether the QUENCH drive has room for the new files beside the old. */
bool install_has_room(const struct places *places, GTree *snapshot, GError **error);

/* True once all of it has been read back. */
bool install_snapshot(const struct places *places, GTree *snapshot, GError **error);
