/* A piece of text as it was drawn, for proofs. */
#pragma once

#include "app/visitor/exhibit/rect.h"

enum text_fault { TEXT_OVERFLOW = 1, TEXT_MISSING_GLYPHS = 2, TEXT_UNTRANSLATED = 4 };

struct text_report {
    const char *text, *language;
    unsigned faults;
    struct rect rect;
    const char *message; /* of config/po/en.po, that it says; NULL for other text */
};

typedef void text_listener(void *context, const struct text_report *report);
