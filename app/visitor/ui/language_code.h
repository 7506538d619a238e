/* How codes such as es, pt-BR and zh_Hans relate. Case, and - or _, make no difference. */
#pragma once

#include <stdbool.h>

/* How well a file named `name` serves `code`: 0 if not at all, and higher the closer it is. A file
 * serves its own language and that language's regions, as es serves es_MX, but not the reverse. */
int language_code_fit(const char *code, const char *name);

/* Whether both are the same language, whatever their regions and scripts. */
bool language_code_same_language(const char *code, const char *other);

/* The code as Fontconfig knows it, which names Chinese scripts by region. It may be `code`. */
const char *language_code_for_fonts(const char *code);
