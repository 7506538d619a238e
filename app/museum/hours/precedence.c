#include "app/museum/hours/precedence.h"

#include <stdlib.h>

#include "app/base/date.h"

/* Lowest rank first. */
struct ranking {
    int count;
    const struct hours_rule *rules[HOURS_MAX_RULES];
};

/* "25 dec" or "fourth thu of nov". */
static bool is_single_date(const struct hours_rule *rule)
{
    return hours_period_length(rule) <= (rule->week ? 31 : 1);
}

/* Higher wins: by how seldom it recurs, then by its shorter period, then by its fewer weekdays. */
static gint64 rank(const struct hours_rule *rule)
{
    enum { EVERY_WEEK, EVERY_MONTH, EVERY_YEAR, ONCE };
    const gint64 kind = hours_has_year(rule) || rule->first_weekday ? ONCE
                        : rule->first                               ? EVERY_YEAR
                        : rule->week                                ? EVERY_MONTH
                                                                    : EVERY_WEEK;
    const gint64 length = is_single_date(rule) ? 1 : hours_period_length(rule);
    const int weekdays = rule->week       ? 1
                         : rule->weekdays ? 1 + __builtin_popcount(rule->weekdays)
                         : length > 1     ? 9
                                          : 0;
    return (kind << 40) - length * 16 - weekdays;
}

/* Between equals the later line wins. */
static int compare(const void *left, const void *right)
{
    const struct hours_rule *a = *(const struct hours_rule *const *)left;
    const struct hours_rule *b = *(const struct hours_rule *const *)right;
    return rank(a) != rank(b) ? (rank(a) > rank(b) ? 1 : -1) : (a > b) - (a < b);
}

static unsigned weekdays_named(const struct hours_rule *range)
{
    if (range->weekdays)
        return range->weekdays;
    if (!hours_has_year(range) || hours_period_length(range) >= 7)
        return HOURS_EVERY_DAY;
    unsigned weekdays = 0;
    for (GDate day = date_unpack(range->first); hours_period_holds(range, &day);
         g_date_add_days(&day, 1))
        weekdays |= hours_weekday_bit(&day);
    return weekdays;
}

/* Whether the weekly rules below the range at `index` keep `day` closed in spite of it. */
static bool weekday_stays_closed(const struct ranking *ranking, int index, const GDate *day)
{
    const struct hours_rule *range = ranking->rules[index];
    unsigned open = 0, closed = 0;
    bool has_week = false;
    for (int i = 0; i < index; i++) {
        const struct hours_rule *rule = ranking->rules[i];
        if (!hours_is_weekly(rule))
            continue;
        open = rule->span_count ? open | rule->weekdays : open & ~rule->weekdays;
        closed = rule->span_count ? closed & ~rule->weekdays : closed | rule->weekdays;
        has_week |= rule->span_count && hours_period_length(rule) > hours_period_length(range);
    }
    const unsigned without_hours = has_week ? HOURS_EVERY_DAY & ~open : closed;
    /* A range that names closed weekdays alone can have no purpose but to open them. */
    if (!(weekdays_named(range) & ~without_hours))
        return false;
    return hours_weekday_bit(day) & (range->weekdays ? closed : without_hours);
}

/* The hours of a range change those of open days, and leave closures and special days alone. */
static bool gives_way(const struct ranking *ranking, int index, const struct hours_rule *below,
                      const GDate *day)
{
    const struct hours_rule *range = ranking->rules[index];
    if (!range->span_count || !range->first || is_single_date(range))
        return false;
    const bool below_is_narrower =
        below && !hours_is_weekly(below) &&
        ((below->week && !range->week) || hours_period_length(below) < hours_period_length(range));
    if (below_is_narrower && (!below->span_count || range->weekdays))
        return true;
    return !range->week && !(below && below->span_count) &&
           weekday_stays_closed(ranking, index, day);
}

const struct hours_rule *precedence_rule_for(const struct hours *hours, const GDate *day)
{
    static const struct hours_rule closed = {0};
    static const struct hours_rule all_day = {.span_count = 1, .spans = {{0, MINUTES_A_DAY}}};
    struct ranking ranking = {0};
    bool has_week = false;
    for (const struct hours_rule *rule = hours->rules; rule < hours->rules + hours->count; rule++) {
        const bool in_force = hours_period_holds(rule, day);
        has_week |=
            hours_is_weekly(rule) && rule->span_count && (in_force || !hours_has_year(rule));
        if (in_force)
            ranking.rules[ranking.count++] = rule;
    }
    // NOLINTNEXTLINE(bugprone-sizeof-expression): pointers are what is sorted
    qsort(ranking.rules, (size_t)ranking.count, sizeof *ranking.rules, compare);
    const struct hours_rule *best = NULL;
    for (int i = 0; i < ranking.count; i++)
        if (hours_names_day(ranking.rules[i], day) && !gives_way(&ranking, i, best, day))
            best = ranking.rules[i];
    return best ? best : has_week ? &closed : &all_day;
}
