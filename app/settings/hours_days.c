/* Days and dates: tue-sun, first fri, 25 dec, dec 24-26, 2027-09-06 to 2027-09-10. */
#include "app/settings/hours_parts.h"

static const char *const weekdays[] = {"mondays", "tuesdays",  "wednesdays", "thursdays",
                                       "fridays", "saturdays", "sundays",    NULL};
static const char *const months[] = {"january",  "february", "march",  "april",     "may",
                                     "june",     "july",     "august", "september", "october",
                                     "november", "december", NULL};
static const char *const weeks[] = {"last", "first", "second", "third", "fourth"};

static const char not_days[] =
    "is not a day or a date; write it like tue-sun, first fri, 25 dec or 2027-12-25";

/* 0 for a part that was not given. */
struct date {
    int year, month, day;
};

/* Which name starts with `word`, or -1. */
static int find_name(const char *const *names, const char *word, size_t shortest)
{
    for (int i = 0; names[i] && strlen(word) >= shortest; i++)
        if (g_str_has_prefix(names[i], word))
            return i;
    return -1;
}

static bool parse_weekly(const char *text, struct hours_rule *rule)
{
    static const char *const groups[][2] = {{"daily", "mo-su"},    {"every day", "mo-su"},
                                            {"everyday", "mo-su"}, {"weekdays", "mo-fr"},
                                            {"weekend", "sa-su"},  {"weekends", "sa-su"}};
    for (size_t i = 0; i < G_N_ELEMENTS(groups); i++)
        if (g_str_equal(text, groups[i][0]))
            text = groups[i][1];
    g_auto(GStrv) parts = hours_match("([a-z]+)\\.?(?:-([a-z]+)\\.?)?$", text);
    if (!parts)
        return false;
    const int first = find_name(weekdays, parts[1], 2);
    const int last = *parts[2] ? find_name(weekdays, parts[2], 2) : first;
    if (first < 0 || last < 0)
        return false;
    rule->kind = HOURS_WEEKLY;
    rule->weekdays = 1U << last;
    for (int day = first; day != last; day = (day + 1) % 7)
        rule->weekdays |= 1U << day;
    return true;
}

static bool parse_monthly(const char *text, struct hours_rule *rule)
{
    g_auto(GStrv) parts = hours_match("(?:(last)|(first|1st)|(second|2nd)|(third|3rd)|(fourth|4th))"
                                      " ([a-z]+)\\.?(?: of (?:the|each|every) month)?$",
                                      text);
    const int day = parts ? find_name(weekdays, parts[6], 2) : -1;
    if (day < 0)
        return false;
    rule->kind = HOURS_MONTHLY;
    rule->weekdays = 1U << day;
    rule->week = -1;
    for (int week = 1; week <= 4; week++)
        if (*parts[week + 1])
            rule->week = week;
    return true;
}

/* Day and month as numbers, which Britain and America order differently. */
static const char *order_numbers(char **parts, struct date *date)
{
    const int a = hours_number(parts[1]), b = hours_number(parts[3]);
    const bool day_first = *parts[2] == '.' || a > 12 || a == b;
    if (!day_first && b <= 12)
        return "could have the day or the month first; write it like 3 apr or 2027-04-03";
    *date = (struct date){hours_number(parts[4]), day_first ? b : a, day_first ? a : b};
    return NULL;
}

#define DAY "([0-9]{1,2})(?:st|nd|rd|th|\\.)?"
#define YEAR "(?:[- ]([0-9]{4}))?$"

/* The month may be missing, as at one end of 24-26 dec. */
static const char *parse_date(const char *text, struct date *date)
{
    g_auto(GStrv) iso = hours_match("([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})$", text);
    if (iso) {
        *date = (struct date){hours_number(iso[1]), hours_number(iso[2]), hours_number(iso[3])};
        return NULL;
    }
    g_auto(GStrv) numbers =
        hours_match("([0-9]{1,2})([-/.])([0-9]{1,2})(?:\\2([0-9]{4})?)?$", text);
    if (numbers)
        return order_numbers(numbers, date);
    g_auto(GStrv) words =
        hours_match("(?:([a-z]+)\\.? ?" DAY "|" DAY "(?:[- ]?(?:of )?([a-z]+)\\.?)?)" YEAR, text);
    if (!words)
        return not_days;
    const char *month = *words[1] ? words[1] : words[4];
    *date = (struct date){hours_number(words[5]), find_name(months, month, 3) + 1,
                          hours_number(*words[2] ? words[2] : words[3])};
    return *month && !date->month ? not_days : NULL;
}

static bool exists(struct date date)
{
    enum { A_LEAP_YEAR = 2000 };
    return g_date_valid_dmy((GDateDay)date.day, (GDateMonth)date.month,
                            (GDateYear)(date.year ? date.year : A_LEAP_YEAR));
}

static int packed(struct date date)
{
    return date.year * 10000 + date.month * 100 + date.day;
}

static const char *set_dates(struct date first, struct date last, struct hours_rule *rule)
{
    const bool one_month = !first.month || !last.month;
    first.month = first.month ? first.month : last.month;
    last.month = last.month ? last.month : first.month;
    const bool wraps = packed(last) % 10000 < packed(first) % 10000;
    if (last.year && !first.year)
        first.year = last.year - wraps;
    if (first.year && !last.year)
        last.year = first.year + wraps;
    if (!exists(first) || !exists(last) || !first.year != !last.year)
        return first.month ? "is not in the calendar" : not_days;
    if (first.year ? packed(last) < packed(first) : wraps && one_month)
        return "ends before it starts";
    if (wraps && one_month)
        return "needs a month at each end";
    rule->kind = first.year ? HOURS_DATED : HOURS_YEARLY;
    rule->first = packed(first);
    rule->last = packed(last);
    return NULL;
}

const char *hours_parse_days(const char *text, struct hours_rule *rule)
{
    enum { LONGEST = 60 };
    if (strlen(text) > LONGEST)
        return not_days;
    if (parse_weekly(text, rule) || parse_monthly(text, rule))
        return NULL;
    struct date first, last;
    const char *problem = parse_date(text, &first);
    if (!problem)
        return set_dates(first, first, rule);
    /* Dates have hyphens of their own, so each one is tried as the middle of a range. */
    for (const char *dash = strchr(text, '-'); dash; dash = strchr(dash + 1, '-')) {
        g_autofree char *start = g_strndup(text, (size_t)(dash - text));
        if (!parse_date(start, &first) && !parse_date(dash + 1, &last))
            return set_dates(first, last, rule);
    }
    return problem;
}

static void format_date(int date, GString *out)
{
    if (date > 9999)
        g_string_append_printf(out, "%04d-%02d-%02d", date / 10000, date / 100 % 100, date % 100);
    else
        g_string_append_printf(out, "%d %.3s", date % 100, months[date / 100 - 1]);
}

/* The days are one run, which may pass Sunday. */
static void format_weekdays(unsigned days, GString *out)
{
    int first = 0;
    while (days != 0x7F && (!(days >> first & 1) || days >> (first + 6) % 7 & 1))
        first++;
    const int last = (first + __builtin_popcount(days) - 1) % 7;
    g_string_append_printf(out, "%.3s", weekdays[first]);
    if (last != first)
        g_string_append_printf(out, "-%.3s", weekdays[last]);
}

void hours_format_days(const struct hours_rule *rule, GString *out)
{
    if (rule->kind == HOURS_MONTHLY)
        g_string_append_printf(out, "%s ", weeks[MAX(rule->week, 0)]);
    if (rule->weekdays) {
        format_weekdays(rule->weekdays, out);
        return;
    }
    format_date(rule->first, out);
    if (rule->last != rule->first) {
        g_string_append(out, " to ");
        format_date(rule->last, out);
    }
}
