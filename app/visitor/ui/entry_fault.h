/* The mistakes that keep one translation from being shown: in its placeholders or plural forms. */
#pragma once

#include "app/visitor/ui/catalogue.h"

/* NULL, or the cause, to be freed. `counts` says that Quench's own message has plural forms. */
char *entry_fault(const struct catalogue *catalogue, const struct entry *entry, bool counts);
