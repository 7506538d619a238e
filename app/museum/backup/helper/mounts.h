/* What the helper asks of the system: mounting, and other programs. Tests stand in for these. */
#pragma once

#include "app/museum/backup/tree.h"

/* The one FAT or exFAT stick that is plugged in, with its files given to the exhibit's user. */
bool mounts_attach_stick(const char *folder, bool writable, GError **error);
/* Succeeds if none is mounted. After a failure none is mounted either. */
bool mounts_detach_stick(const char *folder, GError **error);

bool mounts_is_mounted(const char *folder);
bool mounts_set_writable(const char *folder, bool writable, GError **error);

/* Runs a command that has no part from outside the helper. Returns its output, or NULL. */
char *mounts_run(const char *command, GError **error);
