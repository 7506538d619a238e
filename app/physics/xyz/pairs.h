/* The key=value pairs on the second line of an extended XYZ file. */
#pragma once

#include <glib.h>

/* The pairs of a line, to be released. Keys and values lose their quotes, braces and escapes; an
 * array keeps its square brackets. Words without an = sign are passed over. */
GArray *xyz_split_pairs(const char *line);

/* Sets `value`, to NULL if the key is absent. A key in other capitals counts only if there is none
 * in these. Returns NULL, or a fixed text to follow the key's name that says what is wrong. */
const char *xyz_find_value(const GArray *pairs, const char *key, const char **value);
