/* What visitors read, in one language. A message is named by its English, as in config/po/en.po. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct language;

/* The museum's file in `folder` (which may be empty) over the built-in one, over English. `code` is
 * such as de, pt_BR or zh-cn. Never NULL: a missing or faulty file is left out. */
struct language *language_open(const char *code, const char *folder);
void language_close(struct language *language); /* accepts NULL */

const char *language_code(const struct language *language);
/* NULL, or what is wrong: there is no file for it, or a faulty one. */
const char *language_problem(const struct language *language);

/* Writes the message, with `n` for {n}, as far as it fits. False if it had to come from English. */
bool language_say(const struct language *language, const char *message, unsigned n, char *text,
                  size_t size);

/* The built-in languages' codes in turn, then NULL. */
const char *language_built_in(size_t index);
