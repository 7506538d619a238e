/* Opening hours as the [hours] section gives them. line.h reads them, and
 * app/museum/hours/opening.h holds them to a clock. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MINUTES_A_DAY = 24 * 60, HOURS_MAX_SPANS = 4, HOURS_MAX_RULES = 200 };
enum { HOURS_EVERY_DAY = 0x7F, HOURS_LAST_WEEK = -1 };

/* Minutes after a day's midnight. A span that ends past midnight closes after MINUTES_A_DAY. */
struct hours_span {
    short opens, closes;
};

/* A rule names the days that meet all of its conditions. A condition of 0 is always met. */
struct hours_rule {
    unsigned weekdays; /* one run, which may pass Sunday; bit 0 is Monday */
    int week;          /* of the month: 1 to 5, or HOURS_LAST_WEEK */
    int first, last;   /* the period: MMDD, which may pass the year's end, or YYYYMMDD */
    /* "fri 24 dec" has no year, and holds in those years in which `first` is a Friday. */
    GDateWeekday first_weekday;
    gboolean in_doubt; /* the weekdays may have been meant as part of the date beside them */
    int span_count;    /* 0 is closed */
    struct hours_span spans[HOURS_MAX_SPANS];
};

struct hours {
    int count;
    struct hours_rule rules[HOURS_MAX_RULES];
};

/* In English, from Monday and from January, and ended by NULL. */
extern const char *const hours_weekday_names[], *const hours_month_names[];

unsigned hours_weekday_bit(const GDate *day);
/* The first run of a set of weekdays that is not empty, and a run's two ends. */
unsigned hours_first_run(unsigned weekdays);
GDateWeekday hours_run_start(unsigned run);
GDateWeekday hours_run_end(unsigned run);

bool hours_has_year(const struct hours_rule *rule);
/* Whether it names the same weekdays in each week of its period. */
bool hours_is_weekly(const struct hours_rule *rule);
/* In days, with 29 February if there is no year. G_MAXINT for a rule without a period. */
int hours_period_length(const struct hours_rule *rule);
bool hours_period_holds(const struct hours_rule *rule, const GDate *day);
bool hours_names_day(const struct hours_rule *rule, const GDate *day);
/* The weekdays at both ends of a period without a year, when it starts in `year`. */
void hours_end_weekdays(const struct hours_rule *rule, int year, GDateWeekday ends[2]);

bool hours_same_times(const struct hours_rule *a, const struct hours_rule *b);
/* Whether the two name the same days and give them different hours. */
bool hours_rules_clash(const struct hours_rule *a, const struct hours_rule *b);

/* Append a rule's two sides in a form that hours_add reads. */
void hours_format_days(const struct hours_rule *rule, GString *out);
void hours_format_times(const struct hours_rule *rule, GString *out);
