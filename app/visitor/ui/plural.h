/* The C expression in a .po file's Plural-Forms. It is evaluated here because no library serves:
 * - glibc's ngettext, given a generated .mo, translates nothing in Debian 13's C.UTF-8 locale, the
 *   only one on the images, and ends the process if a rule divides by zero;
 * - libgettextpo's evaluator is private, and Debian 13's build no longer exports it;
 * - ICU takes CLDR's rules, not this syntax, so it cannot say which msgstr[N] a file means. */
#pragma once

#include <stdbool.h>

/* Every language's rule picks each of its everyday forms for some number below this. */
enum { PLURAL_NUMBERS_TRIED = 200 };

/* Evaluates `rule`, up to its end or a semicolon, for `n`. False if it is malformed. */
bool plural_form(const char *rule, unsigned long n, unsigned long *form);
