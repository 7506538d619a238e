/* Reads the rows of a damaged store, one page at a time. */
#pragma once

#include "app/museum/usage/table.h"

struct salvage {
    bool later_format; /* then nothing is read */
    bool incomplete;   /* rows are missing, or may be */
    /* YYYYMMDD: the days between which the missing rows lie, or 0 where that is not known. */
    int missing_from, missing_to;
};

typedef void salvage_visitor(void *context, const struct row *row);

/* Visits what can be read of any file, and of its write-ahead log. The file may itself be a log,
 * or no store at all. Nothing is written. */
struct salvage salvage_read(const char *path, salvage_visitor *visit, void *context);

/* What is missing, as a clause for people. To be freed. */
char *salvage_describe(const struct salvage *salvage);
