/* What the readers of days and of times share. Results are to be freed. */
#pragma once

#include <glib.h>

/* Plain text with single spaces, and no quotes. Every way to write a range becomes "-" and every
 * "and" becomes "&", and those, commas and semicolons have no space around them. */
char *hours_tidy(const char *typed);

/* Patterns are string literals, each compiled once. */

/* The groups of a match at the start of `text`, with "" for those that took no part, or NULL. */
char **hours_match(const char *pattern, const char *text);
gboolean hours_matches(const char *pattern, const char *text);
/* Replaces each match in `*text`. */
void hours_rewrite(char **text, const char *pattern, const char *replacement);

/* Of a run of digits; 0 for "". */
int hours_number(const char *digits);
/* The day or the month, counted from 1, that `word` names or abbreviates; or 0. */
int hours_find_weekday(const char *word);
int hours_find_month(const char *word);

/* The start of `text` in quotes, and then what is wrong with it. */
char *hours_explain(const char *text, const char *problem);
