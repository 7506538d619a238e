/* What the image's root helper does for the exhibit. A request is one line and names no path. Its
 * reply is "ok ", perhaps followed by a folder, or else a sentence for staff.
 *
 *   card             names the QUENCH drive's folder, once its files are sure to be whole
 *   read, write      mount the stick anew, and name its folder
 *   log NUMBER       puts the log and the image's name in that backup
 *   restore NUMBER   replaces the settings with that backup's
 *   undo             brings back the settings that were last replaced
 *   eject            unmounts the stick, as the end of the connection does too */
#pragma once

#include <stdio.h>

#include "app/museum/backup/helper/install.h"

/* Until `requests` ends, or has a line that is too long to be one. */
void requests_serve(const struct places *places, FILE *requests, FILE *replies);
