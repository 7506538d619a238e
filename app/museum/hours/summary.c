#include "app/museum/hours/summary.h"

#include "app/museum/hours/precedence.h"

enum { FORTNIGHT = 14, YEAR = 366 };

/* The coming year, day by day. */
struct calendar {
    GDate days[YEAR];
    const struct hours_rule *rules[YEAR];
};

static void append_day(GString *out, const GDate *day)
{
    g_string_append_printf(out, "%s %d %s %d", hours_weekday_names[g_date_get_weekday(day) - 1],
                           g_date_get_day(day), hours_month_names[g_date_get_month(day) - 1],
                           g_date_get_year(day));
}

static void append_weekdays(GString *out, unsigned weekdays)
{
    for (unsigned run; weekdays; weekdays &= ~run) {
        run = hours_first_run(weekdays);
        const char *start = hours_weekday_names[hours_run_start(run) - 1];
        const char *end = hours_weekday_names[hours_run_end(run) - 1];
        if (start == end)
            g_string_append_printf(out, "%ss", start);
        else
            g_string_append_printf(out, "%s to %s", start, end);
        g_string_append(out, weekdays == run ? "" : " and ");
    }
}

static void append_times(GString *out, const struct hours_rule *rule)
{
    g_string_append(out, rule->span_count ? ": open " : ": ");
    if (rule->spans[0].opens == 0 && rule->spans[0].closes == MINUTES_A_DAY)
        g_string_append(out, "all day");
    else
        hours_format_times(rule, out);
    g_string_append_c(out, '\n');
}

static bool is_exception(const struct hours_rule *rule)
{
    return rule->first || rule->week;
}

static void append_usual_week(GString *out, const struct calendar *calendar)
{
    const struct hours_rule *usual[7] = {0};
    for (int i = 0; i < YEAR; i++)
        if (!is_exception(calendar->rules[i]))
            usual[g_date_get_weekday(&calendar->days[i]) - 1] = calendar->rules[i];
    const char *heading = "#\n# The usual week\n";
    for (int day = 0; day < 7; day++) {
        const struct hours_rule *rule = usual[day];
        if (!rule)
            continue;
        unsigned weekdays = 0;
        for (int other = day; other < 7; other++)
            if (usual[other] && hours_same_times(usual[other], rule)) {
                weekdays |= 1U << other;
                usual[other] = NULL;
            }
        g_string_append_printf(out, "%s#   ", heading);
        heading = "";
        append_weekdays(out, weekdays);
        append_times(out, rule);
    }
}

/* Describes the exception that starts on day `first`, and strikes its days off. */
static void append_exception(GString *out, struct calendar *calendar, int first)
{
    const struct hours_rule *rule = calendar->rules[first];
    int last = first;
    unsigned weekdays = 0, passed = 0, spanned = 0;
    for (int i = first;
         i < (rule->week ? first + 1 : YEAR) && hours_period_holds(rule, &calendar->days[i]); i++) {
        passed |= hours_weekday_bit(&calendar->days[i]);
        if (calendar->rules[i] != rule)
            continue;
        calendar->rules[i] = NULL;
        last = i;
        weekdays |= hours_weekday_bit(&calendar->days[i]);
        spanned = passed;
    }
    append_day(g_string_append(out, "#   "), &calendar->days[first]);
    if (last > first)
        append_day(g_string_append(out, " to "), &calendar->days[last]);
    if (weekdays != spanned)
        append_weekdays(g_string_append(out, ", only "), weekdays);
    append_times(out, rule);
}

static void append_unused(GString *out, const struct hours *hours, const struct calendar *calendar)
{
    const char *heading = "#\n# Past, further ahead, or always outranked by other lines\n";
    for (const struct hours_rule *rule = hours->rules; rule < hours->rules + hours->count; rule++) {
        bool used = false;
        for (int i = 0; i < YEAR && !used; i++)
            used = hours_same_times(rule, calendar->rules[i]) &&
                   hours_names_day(rule, &calendar->days[i]);
        if (used)
            continue;
        g_string_append_printf(out, "%s#   ", heading);
        heading = "";
        hours_format_days(rule, out);
        append_times(out, rule);
    }
}

char *summary_of_hours(const struct hours *hours, const GDate *today)
{
    if (!hours->count)
        return g_strdup("#\n# No opening hours are in force, so the exhibit is always on.\n");
    struct calendar calendar;
    for (int i = 0; i < YEAR; i++) {
        calendar.days[i] = *today;
        g_date_add_days(&calendar.days[i], (guint)i);
        calendar.rules[i] = precedence_rule_for(hours, &calendar.days[i]);
    }
    GString *out = g_string_new("#\n# The coming fortnight\n");
    for (int i = 0; i < FORTNIGHT; i++) {
        append_day(g_string_append(out, "#   "), &calendar.days[i]);
        append_times(out, calendar.rules[i]);
    }
    append_usual_week(out, &calendar);

    append_day(g_string_append(out, "#\n# Exceptions until "), &calendar.days[YEAR - 1]);
    const size_t heading_end = g_string_append_c(out, '\n')->len;
    struct calendar unlisted = calendar;
    for (int i = 0; i < YEAR; i++)
        if (unlisted.rules[i] && is_exception(unlisted.rules[i]))
            append_exception(out, &unlisted, i);
    if (out->len == heading_end)
        g_string_append(out, "#   None\n");
    append_unused(out, hours, &calendar);
    return g_string_free(out, FALSE);
}

char *summary_check_weekday(const struct hours_rule *rule, const GDate *today)
{
    if (!rule->first_weekday)
        return NULL;
    const int year = g_date_get_year(today);
    GDateWeekday now[2], next[2];
    hours_end_weekdays(rule, year, now);
    hours_end_weekdays(rule, year + 1, next);
    if (now[0] == rule->first_weekday || next[0] == rule->first_weekday ||
        hours_period_holds(rule, today))
        return NULL;
    GString *problem = g_string_new("\"");
    hours_format_days(rule, problem);
    g_string_append_printf(problem,
                           "\" has a weekday that contradicts its date in %d and %d; correct it, "
                           "or add the year",
                           year, year + 1);
    return g_string_free(problem, FALSE);
}
