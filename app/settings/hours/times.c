#include "app/settings/hours/times.h"

#include "app/settings/hours/words.h"

enum { NOON = 12 * 60 };

struct clock_time {
    int minutes;
    bool has_half;  /* am or pm was given */
    bool open_half; /* it could be either: 5 or 5:30, but not 05:30 or 17:30 */
};

static bool parse_time(const char *text, struct clock_time *time)
{
    if (hours_matches("(12(:00)? ?)?(noon|midday|midnight)$", text)) {
        *time = (struct clock_time){.minutes = strstr(text, "night") ? 0 : NOON};
        return true;
    }
    g_auto(GStrv) parts = hours_match(
        "([0-9]{1,2})(?:(?:[:.]| ?h ?)?([0-5][0-9])(?::00)?)? ?(?:([ap])\\.? ?m?\\.?|h|hrs|uhr)?$",
        text);
    if (!parts)
        return false;
    const int hour = hours_number(parts[1]), minute = hours_number(parts[2]);
    const bool on_dial = hour >= 1 && hour <= 12;
    time->has_half = *parts[3] != '\0';
    time->open_half = !time->has_half && on_dial && *parts[1] != '0';
    time->minutes = 60 * (time->has_half ? hour % 12 + (*parts[3] == 'p' ? 12 : 0) : hour) + minute;
    return time->has_half ? on_dial : time->minutes <= MINUTES_A_DAY;
}

/* Minutes to the next time that a twelve-hour dial shows `to`. */
static int round_the_dial(int from, int to)
{
    return (to - from + 2 * MINUTES_A_DAY - 1) % NOON + 1;
}

static const char *parse_span(const char *text, struct hours_span *span)
{
    static const char which_half[] =
        "could mean morning or evening; write it like 09:00-17:00 or 9am-5pm";
    g_auto(GStrv) ends = g_strsplit(text, "-", 3);
    struct clock_time opens, closes;
    if (g_strv_length(ends) != 2 || !parse_time(ends[0], &opens) || !parse_time(ends[1], &closes))
        return "is not a span of time; write it like 9:30-17:00 or 9am-5pm, with days before the "
               "= sign and remarks after a #";

    if (opens.open_half && closes.has_half) /* 6-9pm, 10-5pm */
        opens.minutes =
            closes.minutes + MINUTES_A_DAY - round_the_dial(opens.minutes, closes.minutes);
    else if ((opens.has_half || strstr(ends[0], "noon")) && closes.open_half) /* 9am-5 */
        closes.minutes = opens.minutes + round_the_dial(opens.minutes, closes.minutes);
    else if (closes.open_half && opens.minutes < NOON + 60 &&
             (closes.minutes <= opens.minutes || (opens.open_half && opens.minutes < 8 * 60)))
        return which_half;
    /* 9-10pm is as likely to be a long day as a single hour at night. */
    if (opens.open_half && closes.has_half && opens.minutes % MINUTES_A_DAY >= 20 * 60 &&
        closes.minutes > NOON && closes.minutes - opens.minutes % MINUTES_A_DAY <= 60)
        return which_half;

    const int start = opens.minutes % MINUTES_A_DAY, end = closes.minutes % MINUTES_A_DAY;
    *span = (struct hours_span){(short)start, (short)(end > start ? end : end + MINUTES_A_DAY)};
    return NULL;
}

char *hours_parse_times(const char *text, struct hours_rule *rule)
{
    if (!*text)
        return g_strdup("the hours are missing; write them like 9:30-17:00, or closed");
    if (hours_matches("(closed|off|shut)( all day)?$", text))
        return NULL;
    g_autofree char *list = g_strdup(text);
    hours_rewrite(&list, " ?[&;|] ?| ?/(?!7$) ?", ",");
    /* 9-12 14-17 */
    hours_rewrite(&list, "(-[^-, ]+(?: [a-z.]+)?) (?=[0-9][^-,]*-)", "\\1,");
    hours_rewrite(&list, "(^|,)(?:open )?(?:from )?(?=.)", "\\1");
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        if (rule->span_count == HOURS_MAX_SPANS)
            return g_strdup_printf("a day can open at most %d times", HOURS_MAX_SPANS);
        struct hours_span *span = &rule->spans[rule->span_count++];
        *span = (struct hours_span){0, MINUTES_A_DAY};
        const char *problem = hours_matches("(open|on|all day|always|24h|24 hours|24/7)$", *item)
                                  ? NULL
                                  : parse_span(*item, span);
        if (problem)
            return hours_explain(*item, problem);
    }
    return NULL;
}
