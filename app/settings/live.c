#include "app/settings/live.h"

bool live_settings_load(struct live_settings *live)
{
    live->changed = true;
    return settings_load(live->source, &live->values, &live->report);
}

bool live_settings_reload(struct live_settings *live)
{
    live->changed = true;
    return settings_reload(live->source, &live->values, &live->report);
}

bool live_settings_save(struct live_settings *live, const char *const *names)
{
    live->changed = true;
    return settings_save(live->source->saved, &live->values, names);
}
