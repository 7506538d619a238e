/* The proof as one PDF file, to be printed, read and signed. */
#pragma once

#include "app/cli/proof/record.h"

/* False, with the cause logged, on failure. */
bool document_write(const struct record *record, const char *path);
