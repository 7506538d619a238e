/* Whether a backup's files are fit to take the place of an exhibit's. The exhibit judges that, so
 * that root never parses them. */
#pragma once

#include "app/museum/backup/snapshot.h"

/* `snapshot` is what format_read gave for `folder`. A mistake on some lines of a settings file is
 * no obstacle: the exhibit shows it, as it did on the card that was saved. */
bool usable_backup(const char *folder, GTree *snapshot, GError **error);
