/* The two sides of a line of [hours]. Input is one item of a list, tidied by hours.c. Each returns
 * NULL, or a fixed text that says what is wrong. */
#pragma once

#include "app/settings/hours.h"

/* Sets the kind and the days of `rule`. */
const char *hours_parse_days(const char *text, struct hours_rule *rule);
const char *hours_parse_span(const char *text, struct hours_span *span);

/* The groups of a whole-text match, with "" for those that took no part; NULL if none. */
char **hours_match(const char *pattern, const char *text);
/* Of a run of digits; 0 for "". */
int hours_number(const char *digits);
