/* A list of days, such as "tue-sun in jul-aug" or "Thursday, November 25, 2027; 1 jan". */
#pragma once

#include "app/settings/hours/rule.h"

/* Adds a rule with the spans of `times` for each item. `text` is from hours_tidy. Returns NULL, or
 * what is wrong, to be freed; then nothing was added. */
char *hours_parse_days(const char *text, const struct hours_rule *times, struct hours *hours);

/* What to tell someone whose weekday, beside a date, could be read in two ways. */
extern const char hours_weekday_in_doubt[];
