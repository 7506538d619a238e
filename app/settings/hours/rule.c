#include "app/settings/hours/rule.h"

#include "app/base/date.h"

enum { A_LEAP_YEAR = 2000 };

const char *const hours_weekday_names[] = {"Monday", "Tuesday",  "Wednesday", "Thursday",
                                           "Friday", "Saturday", "Sunday",    NULL};
const char *const hours_month_names[] = {"January",  "February", "March",  "April",     "May",
                                         "June",     "July",     "August", "September", "October",
                                         "November", "December", NULL};

unsigned hours_weekday_bit(const GDate *day)
{
    return 1U << (g_date_get_weekday(day) - G_DATE_MONDAY);
}

GDateWeekday hours_run_start(unsigned run)
{
    const unsigned starts = run & ~(run << 1 | run >> 6);
    return (GDateWeekday)(starts ? __builtin_ctz(starts) + 1 : G_DATE_MONDAY);
}

GDateWeekday hours_run_end(unsigned run)
{
    return (GDateWeekday)(((int)hours_run_start(run) + __builtin_popcount(run) - 2) % 7 + 1);
}

unsigned hours_first_run(unsigned weekdays)
{
    unsigned run = 0;
    for (unsigned day = hours_run_start(weekdays) - 1; (weekdays & ~run) >> day & 1;
         day = (day + 1) % 7)
        run |= 1U << day;
    return run;
}

bool hours_has_year(const struct hours_rule *rule)
{
    return rule->first > 9999;
}

bool hours_is_weekly(const struct hours_rule *rule)
{
    return rule->weekdays && !rule->week;
}

int hours_period_length(const struct hours_rule *rule)
{
    if (!rule->first)
        return G_MAXINT;
    const int year = hours_has_year(rule) ? 0 : A_LEAP_YEAR * 10000;
    const GDate first = date_unpack(year + rule->first), last = date_unpack(year + rule->last);
    return g_date_days_between(&first, &last) + 1 + (rule->last < rule->first ? 366 : 0);
}

void hours_end_weekdays(const struct hours_rule *rule, int year, GDateWeekday ends[2])
{
    const GDate days[] = {date_unpack(year * 10000 + rule->first),
                          date_unpack((year + (rule->last < rule->first)) * 10000 + rule->last)};
    for (int i = 0; i < 2; i++)
        ends[i] = g_date_valid(&days[i]) ? g_date_get_weekday(&days[i]) : G_DATE_BAD_WEEKDAY;
}

bool hours_period_holds(const struct hours_rule *rule, const GDate *day)
{
    if (!rule->first)
        return true;
    const int date = hours_has_year(rule) ? date_pack(day) : date_pack(day) % 10000;
    if (rule->first_weekday) {
        GDateWeekday ends[2];
        hours_end_weekdays(rule, g_date_get_year(day) - (date < rule->first), ends);
        if (ends[0] != rule->first_weekday)
            return false;
    }
    return rule->first <= rule->last ? date >= rule->first && date <= rule->last
                                     : date >= rule->first || date <= rule->last;
}

bool hours_names_day(const struct hours_rule *rule, const GDate *day)
{
    if ((rule->weekdays && !(rule->weekdays & hours_weekday_bit(day))) ||
        !hours_period_holds(rule, day))
        return false;
    if (rule->week == HOURS_LAST_WEEK)
        return g_date_get_day(day) + 7 >
               g_date_get_days_in_month(g_date_get_month(day), g_date_get_year(day));
    return !rule->week || (g_date_get_day(day) + 6) / 7 == rule->week;
}

bool hours_same_times(const struct hours_rule *a, const struct hours_rule *b)
{
    return a->span_count == b->span_count && memcmp(a->spans, b->spans, sizeof a->spans) == 0;
}

bool hours_rules_clash(const struct hours_rule *a, const struct hours_rule *b)
{
    return a->weekdays == b->weekdays && a->week == b->week && a->first == b->first &&
           a->last == b->last && a->first_weekday == b->first_weekday && !hours_same_times(a, b);
}

static void format_name(const char *name, GString *out)
{
    g_string_append_printf(out, "%c%.2s", g_ascii_tolower(*name), name + 1);
}

static void format_date(GDateWeekday weekday, int date, GString *out)
{
    if (weekday) {
        format_name(hours_weekday_names[weekday - 1], out);
        g_string_append_c(out, ' ');
    }
    if (date > 9999) {
        g_string_append_printf(out, "%04d-%02d-%02d", date / 10000, date / 100 % 100, date % 100);
    } else {
        g_string_append_printf(out, "%d ", date % 100);
        format_name(hours_month_names[date / 100 - 1], out);
    }
}

static void format_period(const struct hours_rule *rule, GString *out)
{
    GDateWeekday ends[2] = {0};
    for (int year = A_LEAP_YEAR;
         rule->first_weekday && (ends[0] != rule->first_weekday || !ends[1]); year++)
        hours_end_weekdays(rule, year, ends);
    format_date(ends[0], rule->first, out);
    if (rule->last != rule->first)
        format_date(ends[1], rule->last, g_string_append(out, " to "));
}

void hours_format_days(const struct hours_rule *rule, GString *out)
{
    static const char *const weeks[] = {"last", "first", "second", "third", "fourth", "fifth"};
    if (rule->week)
        g_string_append_printf(out, "%s ", weeks[MAX(rule->week, 0)]);
    if (rule->weekdays) {
        const GDateWeekday start = hours_run_start(rule->weekdays);
        const GDateWeekday end = hours_run_end(rule->weekdays);
        format_name(hours_weekday_names[start - 1], out);
        if (end != start)
            format_name(hours_weekday_names[end - 1], g_string_append_c(out, '-'));
    }
    if (rule->first)
        format_period(rule, g_string_append(out, rule->weekdays ? " in " : ""));
}

void hours_format_times(const struct hours_rule *rule, GString *out)
{
    if (rule->span_count == 0)
        g_string_append(out, "closed");
    for (int i = 0; i < rule->span_count; i++) {
        const int opens = rule->spans[i].opens,
                  closes = (rule->spans[i].closes - 1) % MINUTES_A_DAY + 1;
        g_string_append_printf(out, "%s%02d:%02d-%02d:%02d", i ? ", " : "", opens / 60, opens % 60,
                               closes / 60, closes % 60);
    }
}
