/* The C expression in a .po file's Plural-Forms. Gettext's own evaluator is not in its public
 * interface, and serves only locales that the system has generated. */
#pragma once

#include <stdbool.h>

/* Evaluates `rule`, up to its end or a semicolon, for `n`. False if it is malformed. */
bool plural_form(const char *rule, unsigned long n, unsigned long *form);
