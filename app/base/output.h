#pragma once

#include <stdbool.h>

/* Writes a result to standard output. False, with the reason logged, if not all of it arrived. */
bool output_text(const char *text);
