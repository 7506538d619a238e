/* One date, month or range of them: 25 dec, dec 24-26, jul-aug, 2027-09-06 to 2027-09-10. */
#pragma once

#include "app/settings/hours/rule.h"

/* 0 for a part that was not given. */
struct hours_date {
    int year, month, day, weekday;
};

struct hours_dates {
    struct hours_date first, last;
    bool is_range;
    bool month_first; /* dec 24, as against 24 dec */
};

/* Reads the whole of `text`, which is from hours_tidy. False if it does not look like dates; if it
 * does, `problem` may still be set, to a fixed text. A day may lack its month, as in "24, 25 dec".
 */
bool hours_parse_dates(const char *text, struct hours_dates *dates, const char **problem);

/* Sets the period of `rule`, and checks the weekdays. Returns NULL, or a fixed text. */
const char *hours_set_period(const struct hours_dates *dates, struct hours_rule *rule);
