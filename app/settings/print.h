/* Settings as text. Results are to be freed. */
#pragma once

#include "app/settings/settings.h"

/* A line `section.key = value` for each. It is itself a valid settings file. */
char *settings_print(const struct settings *settings);

/* A settings file with every key explained and commented out at its default. */
char *settings_print_template(void);
