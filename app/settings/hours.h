/* Opening hours as the [hours] section gives them. app/museum/hours/opening.h holds them to a
 * clock. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MINUTES_A_DAY = 24 * 60, HOURS_MAX_SPANS = 4, HOURS_MAX_RULES = 200 };

/* Minutes after a day's midnight. A span that ends past midnight closes after MINUTES_A_DAY. */
struct hours_span {
    short opens, closes;
};

/* Where several rules name a day, the last kind here wins, and then the one naming fewest days. */
enum hours_kind {
    HOURS_WEEKLY,  /* tue-sun */
    HOURS_MONTHLY, /* first fri */
    HOURS_YEARLY,  /* 25 dec */
    HOURS_DATED,   /* 2027-03-26 */
};

struct hours_rule {
    enum hours_kind kind;
    unsigned weekdays; /* weekly and monthly: bit 0 is Monday */
    int week;          /* monthly: 1 to 4, or -1 for the last */
    int first, last;   /* yearly: MMDD, and may wrap past the year's end; dated: YYYYMMDD */
    int span_count;    /* 0 is closed */
    struct hours_span spans[HOURS_MAX_SPANS];
};

struct hours {
    int count;
    struct hours_rule rules[HOURS_MAX_RULES];
};

/* Adds one line, such as `tue-sun` = `9am-5pm` or `closed` = `25 dec, 1 jan`. Both are UTF-8.
 * Returns NULL, or what is wrong, to be freed; then nothing was added. */
char *hours_add(struct hours *hours, const char *key, const char *value);

/* Whether the two name the same days and give them different hours. */
bool hours_rules_clash(const struct hours_rule *a, const struct hours_rule *b);

/* Append a rule's two sides in a form that hours_add reads. */
void hours_format_days(const struct hours_rule *rule, GString *out);
void hours_format_times(const struct hours_rule *rule, GString *out);
