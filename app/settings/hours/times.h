/* Times of day: 9:30-17:00, 9am-5pm, 9h30-17h, noon-midnight, closed. Input is from hours_tidy. */
#pragma once

#include "app/settings/hours/rule.h"

/* Adds the spans of a list to `rule`. Returns NULL, or what is wrong, to be freed. */
char *hours_parse_times(const char *text, struct hours_rule *rule);
