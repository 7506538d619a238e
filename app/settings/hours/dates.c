#include "app/settings/hours/dates.h"

#include "app/base/date.h"
#include "app/settings/hours/words.h"

/* Leap years and weekdays have met in every way within a cycle. */
enum { EARLIEST_YEAR = 2000, CALENDAR_CYCLE = 28 };

static const char not_in_calendar[] = "is not in the calendar";

/* Day and month as numbers, which Britain and America order differently. */
static const char *order_numbers(char **parts, struct hours_date *date)
{
    const int a = hours_number(parts[1]), b = hours_number(parts[3]);
    const bool day_first = *parts[2] == '.' || a > 12 || a == b;
    *date = (struct hours_date){hours_number(parts[4]), day_first ? b : a, day_first ? a : b, 0};
    if (!a || !b)
        return not_in_calendar;
    if (!day_first && b <= 12)
        return "could have the day or the month first; write it like 3 apr or 2027-04-03";
    if (*parts[2] == '-' && !date->year && a < b && b < 24)
        return "could be a date or a time of day; write a date like 14 oct, and hours like "
               "24 dec = 10-14";
    return NULL;
}

#define DAY "([0-9]{1,2})(?:st|nd|rd|th|\\.)?"
#define YEAR "(?:[- ]([1-9][0-9]{3}))?$"

static bool parse_date(const char *text, struct hours_date *date, const char **problem)
{
    g_auto(GStrv) iso = hours_match("([1-9][0-9]{3})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})$", text);
    if (iso) {
        *date = (struct hours_date){hours_number(iso[1]), hours_number(iso[2]),
                                    hours_number(iso[3]), 0};
        if (!date->month || !date->day)
            *problem = not_in_calendar;
        return true;
    }
    g_auto(GStrv) numbers =
        hours_match("([0-9]{1,2})([-/.])([0-9]{1,2})(?:\\2([1-9][0-9]{3})?)?$", text);
    /* 24-26 is two days of a month that is named nearby. */
    if (numbers &&
        (*numbers[2] != '-' || hours_number(numbers[1]) <= 12 || hours_number(numbers[3]) <= 12)) {
        const char *wrong = order_numbers(numbers, date);
        *problem = wrong ? wrong : *problem;
        return true;
    }
    g_auto(GStrv) words = hours_match(
        "(?:([a-z]+)\\.?(?: ?(?:the )?" DAY ")?|" DAY "(?:[- ]?(?:of )?([a-z]+)\\.?)?)" YEAR, text);
    if (!words)
        return false;
    const char *month = *words[1] ? words[1] : words[4], *day = *words[2] ? words[2] : words[3];
    *date =
        (struct hours_date){hours_number(words[5]), hours_find_month(month), hours_number(day), 0};
    return (!*month || date->month) && (!*day || date->day);
}

/* The end of a range may bring its weekday. That of the start is an item of its own. */
static bool parse_end(const char *text, struct hours_date *date, const char **problem)
{
    g_auto(GStrv) prefix = hours_match("([a-z]+)\\.?[ ,](?:the )?", text);
    const int weekday = prefix ? hours_find_weekday(prefix[1]) : 0;
    if (!parse_date(text + (weekday ? strlen(prefix[0]) : 0), date, problem))
        return false;
    date->weekday = weekday;
    return date->day || !weekday;
}

bool hours_parse_dates(const char *text, struct hours_dates *dates, const char **problem)
{
    *dates = (struct hours_dates){.month_first = g_ascii_isalpha(*text)};
    *problem = NULL;
    if (hours_matches("[0-9]{1,2}([-/.])([0-9]{1,2}|[a-z]{3,9})\\1[0-9]{2}$", text)) {
        *problem = "needs all four digits of its year; write it like 25 dec 2027";
        return true;
    }
    if (parse_date(text, &dates->first, problem)) {
        dates->last = dates->first;
        return true;
    }
    dates->is_range = true;
    /* Dates have hyphens of their own, so each one is tried as the middle of a range. */
    const char *first_problem = NULL;
    for (const char *dash = strchr(text, '-'); dash; dash = strchr(dash + 1, '-')) {
        g_autofree char *start = g_strndup(text, (size_t)(dash - text));
        *problem = NULL;
        if (!parse_date(start, &dates->first, problem) ||
            !parse_end(dash + 1, &dates->last, problem))
            continue;
        if (!*problem)
            return true;
        first_problem = first_problem ? first_problem : *problem;
    }
    *problem = first_problem;
    return first_problem != NULL;
}

static int pack(struct hours_date date)
{
    return date.year * 10000 + date.month * 100 + date.day;
}

static bool exists(struct hours_date date)
{
    date.year = date.year ? date.year : EARLIEST_YEAR;
    const GDate day = date_unpack(pack(date));
    return g_date_valid(&day);
}

static const char *check_weekdays(struct hours_date first, struct hours_date last,
                                  struct hours_rule *rule)
{
    if (!first.weekday && !last.weekday)
        return NULL;
    if (first.year) {
        const GDate start = date_unpack(rule->first), end = date_unpack(rule->last);
        return (first.weekday && first.weekday != (int)g_date_get_weekday(&start)) ||
                       (last.weekday && last.weekday != (int)g_date_get_weekday(&end))
                   ? "has a weekday that contradicts its date; correct one or the other"
                   : NULL;
    }
    for (int year = EARLIEST_YEAR + 1; year <= EARLIEST_YEAR + CALENDAR_CYCLE; year++) {
        GDateWeekday ends[2];
        hours_end_weekdays(rule, year, ends);
        rule->first_weekday = ends[0];
        if (ends[0] && ends[1] && (!first.weekday || first.weekday == (int)ends[0]) &&
            (!last.weekday || last.weekday == (int)ends[1]))
            return NULL;
    }
    return "has weekdays that fit its dates in no year";
}

const char *hours_set_period(const struct hours_dates *dates, struct hours_rule *rule)
{
    struct hours_date first = dates->first, last = dates->last;
    const bool one_month = !first.month || !last.month, to_month_end = !last.day;
    if ((!first.month && !last.month) || (one_month && (!first.day || !last.day)))
        return "is not a day or a date; a day of the month needs its month, as in 25 dec";
    first.month = first.month ? first.month : last.month;
    last.month = last.month ? last.month : first.month;
    first.day = first.day ? first.day : 1;
    last.day = last.day ? last.day : 31;
    const bool wraps = pack(last) % 10000 < pack(first) % 10000;
    if (last.year && !first.year)
        first.year = last.year - wraps;
    if (first.year && !last.year)
        last.year = first.year + wraps;
    while (to_month_end && last.day > 28 && !exists(last))
        last.day--;
    if (!exists(first) || !exists(last))
        return not_in_calendar;
    if (first.year ? pack(last) < pack(first) : wraps && one_month)
        return "ends before it starts";
    if (wraps && one_month)
        return "needs a month at each end";
    if (first.year && first.year < EARLIEST_YEAR)
        return "has a year before 2000";
    rule->first = pack(first);
    rule->last = pack(last);
    return check_weekdays(first, last, rule);
}
