/* The translations in one .po file. */
#pragma once

struct catalogue;

/* `text` is the file's UTF-8 contents; `name` is for messages. If anything in it is wrong: NULL,
 * with the line and the cause in `problem`, to be freed. */
struct catalogue *catalogue_parse(const char *name, const char *text, char **problem);
/* The same from a file. */
struct catalogue *catalogue_read(const char *path, char **problem);
void catalogue_destroy(struct catalogue *catalogue); /* accepts NULL */

/* The form for `n` of the message with this msgid. NULL if it is absent, empty or fuzzy. */
const char *catalogue_find(const struct catalogue *catalogue, const char *message, unsigned n);
