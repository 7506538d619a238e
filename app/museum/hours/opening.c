#include "app/museum/hours/opening.h"

GTimeZone *opening_zone(const char *name)
{
    GTimeZone *zone = *name ? g_time_zone_new_identifier(name) : NULL;
    return zone ? zone : g_time_zone_new_local();
}

struct local_time opening_local_time(time_us wall, GTimeZone *zone)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(wall / G_USEC_PER_SEC);
    g_autoptr(GDateTime) local = utc ? g_date_time_to_timezone(utc, zone) : NULL;
    if (!local)
        return (struct local_time){19700101, 0};
    int year, month, day;
    g_date_time_get_ymd(local, &year, &month, &day);
    return (struct local_time){year * 10000 + month * 100 + day,
                               g_date_time_get_hour(local) * 60 + g_date_time_get_minute(local)};
}

bool opening_parse_time(const char *text, GTimeZone *zone, time_us *wall)
{
    /* GLib insists on seconds. */
    g_autofree char *full =
        g_strconcat(text, strlen(text) == strlen("2027-03-01T09:30") ? ":00" : "", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(full, zone);
    if (time)
        *wall = g_date_time_to_unix(time) * G_USEC_PER_SEC;
    return time != NULL;
}

GDate opening_unpack_date(int date)
{
    const GDateDay day = (GDateDay)(date % 100);
    const GDateMonth month = (GDateMonth)(date / 100 % 100);
    const GDateYear year = (GDateYear)(date / 10000);
    GDate unpacked;
    g_date_clear(&unpacked, 1);
    if (date > 0 && date <= 99991231 && g_date_valid_dmy(day, month, year))
        g_date_set_dmy(&unpacked, day, month, year);
    return unpacked;
}

int opening_pack_date(const GDate *date)
{
    return g_date_get_year(date) * 10000 + (int)g_date_get_month(date) * 100 + g_date_get_day(date);
}

static bool names_day(const struct hours_rule *rule, const GDate *day)
{
    const bool on_weekday = rule->weekdays >> (g_date_get_weekday(day) - G_DATE_MONDAY) & 1;
    const int date = opening_pack_date(day) % (rule->kind == HOURS_YEARLY ? 10000 : 100000000);
    switch (rule->kind) {
    case HOURS_WEEKLY:
        return on_weekday;
    case HOURS_MONTHLY:
        if (rule->week < 0)
            return on_weekday && date % 100 + 7 > g_date_get_days_in_month(g_date_get_month(day),
                                                                           g_date_get_year(day));
        return on_weekday && (date % 100 + 6) / 7 == rule->week;
    default:
        return rule->first <= rule->last ? date >= rule->first && date <= rule->last
                                         : date >= rule->first || date <= rule->last;
    }
}

/* How many days the rule names, for comparison with another of its kind. */
static int breadth(const struct hours_rule *rule)
{
    if (rule->weekdays)
        return __builtin_popcount(rule->weekdays);
    const int leap_year = rule->kind == HOURS_YEARLY ? 20000000 : 0;
    const GDate first = opening_unpack_date(leap_year + rule->first);
    const GDate last = opening_unpack_date(leap_year + rule->last);
    return g_date_days_between(&first, &last) + (rule->last < rule->first ? 366 : 0);
}

static const struct hours_rule *rule_for(const struct hours *hours, const GDate *day)
{
    static const struct hours_rule closed = {0};
    static const struct hours_rule all_day = {.span_count = 1, .spans = {{0, MINUTES_A_DAY}}};
    const struct hours_rule *best = NULL;
    bool has_week = false;
    for (const struct hours_rule *rule = hours->rules; rule < hours->rules + hours->count; rule++) {
        has_week |= rule->kind == HOURS_WEEKLY && rule->span_count > 0;
        if (names_day(rule, day) && (!best || rule->kind > best->kind ||
                                     (rule->kind == best->kind && breadth(rule) <= breadth(best))))
            best = rule;
    }
    return best ? best : has_week ? &closed : &all_day;
}

static bool covers(const struct hours_rule *rule, int minute)
{
    for (int i = 0; i < rule->span_count; i++)
        if (minute >= rule->spans[i].opens && minute < rule->spans[i].closes)
            return true;
    return false;
}

bool opening_is_open(const struct hours *hours, struct local_time time)
{
    GDate day = opening_unpack_date(time.date);
    if (time.date < OPENING_EARLIEST_DATE || covers(rule_for(hours, &day), time.minute))
        return true;
    /* A late evening belongs to the day on which it began. */
    g_date_subtract_days(&day, 1);
    return covers(rule_for(hours, &day), time.minute + MINUTES_A_DAY);
}
