/* Made-up views with no atoms, which between them hold every message in each place that it can
 * have. They are drawn to check the text, and nobody is shown them. */
#pragma once

#include "app/visitor/exhibit/view.h"

/* These reach every plural form of every language that gettext knows, and the widest. */
enum { SPECIMEN_NUMBERS = 10 };
extern const unsigned specimen_numbers[SPECIMEN_NUMBERS];

/* An array of struct view, in the first language. */
GArray *specimens_make(const struct settings *settings);
