/* A list of days cut into its items, before it is known which belong together. */
#pragma once

#include "app/settings/hours/dates.h"

/* What stands between an item and the one before it. */
enum hours_joint {
    HOURS_APART,  /* a semicolon, or the start of the list */
    HOURS_AND,    /* mon and 25 dec */
    HOURS_COMMA,  /* mon, 25 dec */
    HOURS_SPACE,  /* mon 25 dec */
    HOURS_WITHIN, /* mon in jul */
};

/* Either weekdays or dates. */
struct hours_item {
    enum hours_joint joint;
    int start, end; /* in the text */

    unsigned weekdays;
    unsigned weeks;   /* of the month: bit 0 is the last, bit 1 the first */
    bool recurs;      /* "mondays", "every monday" and "weekends" are never a date's weekday */
    bool abbreviated; /* mon */

    struct hours_dates dates;
    bool shares_month; /* both of "24 and 25 dec" */
};

struct hours_items {
    char *text;
    int count;
    struct hours_item item[HOURS_MAX_RULES];
};

/* `text` is from hours_tidy. Returns NULL, or what is wrong, to be freed. Free items->text too. */
char *hours_split_items(const char *text, struct hours_items *items);

/* hours_explain for the text of two items and all between them. */
char *hours_explain_items(const struct hours_items *items, const struct hours_item *a,
                          const struct hours_item *b, const char *problem);

char *hours_too_many(void);
