/* Times of day: 9:30-17:00, 9am-5pm, 9h30-17h, noon-midnight. */
#include "app/settings/hours_parts.h"

enum { NOON = 12 * 60 };

struct clock_time {
    int minutes;
    bool has_half;  /* am or pm was given */
    bool open_half; /* it could be either: 5 or 5:30, but not 05:30 or 17:30 */
};

static bool parse_time(const char *text, struct clock_time *time)
{
    if (g_regex_match_simple("^(12 ?)?(noon|midday|midnight)$", text, 0, 0)) {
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

const char *hours_parse_span(const char *text, struct hours_span *span)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 3);
    struct clock_time opens, closes;
    if (g_strv_length(ends) != 2 || !parse_time(ends[0], &opens) || !parse_time(ends[1], &closes))
        return "is not a span of time; write it like 9:30-17:00 or 9am-5pm";

    if (opens.open_half && closes.has_half) /* 6-9pm, 10-5pm */
        opens.minutes =
            closes.minutes + MINUTES_A_DAY - round_the_dial(opens.minutes, closes.minutes);
    else if (opens.has_half && closes.open_half) /* 9am-5 */
        closes.minutes = opens.minutes + round_the_dial(opens.minutes, closes.minutes);
    else if (closes.open_half && opens.minutes < NOON + 60 &&
             (closes.minutes <= opens.minutes || (opens.open_half && opens.minutes < 8 * 60)))
        return "could mean morning or evening; write it like 09:00-17:00 or 9am-5pm";

    const int start = opens.minutes % MINUTES_A_DAY, end = closes.minutes % MINUTES_A_DAY;
    *span = (struct hours_span){(short)start, (short)(end > start ? end : end + MINUTES_A_DAY)};
    return NULL;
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
