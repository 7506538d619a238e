/* The settings of a running exhibit, which a reload or the staff's set-up may change. */
#pragma once

#include "app/settings/settings.h"

struct live_settings {
    const struct settings_source *source; /* borrowed */
    struct settings values;
    struct settings_report report;
    bool changed; /* until the owner has put them into use */
};

/* Reads the files, and skips what is wrong in them. False only for a bad --set. */
bool live_settings_load(struct live_settings *live);
/* Reads them again, but keeps the values in use if anything is wrong. */
bool live_settings_reload(struct live_settings *live);
/* After changing the values of `names` ("section.key", ended by NULL): writes them to the set-up's
 * file. They count as changed even if that fails. */
bool live_settings_save(struct live_settings *live, const char *const *names);
