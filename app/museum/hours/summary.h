/* Opening hours in plain words, so that a curator can see what was understood. Results are to be
 * freed. */
#pragma once

#include "app/settings/hours/rule.h"

/* The fortnight from `today` and the year's exceptions to the usual week, as INI comments. */
char *summary_of_hours(const struct hours *hours, const GDate *today);

/* NULL, or why a date with a weekday but no year is not one of this year or the next. The exhibit
 * never asks this, so that its settings do not turn into mistakes as they age. */
char *summary_check_weekday(const struct hours_rule *rule, const GDate *today);
