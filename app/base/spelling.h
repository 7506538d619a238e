/* For suggesting what was meant by a mistyped name. */
#pragma once

/* Levenshtein's distance over the first 63 bytes, with a part of a name counted as close to the
 * whole. */
int spelling_distance(const char *typed, const char *known);
