#include "app/settings/hours_parts.h"
#include "app/settings/typed.h"

char **hours_match(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_ANCHORED, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    const int count = g_regex_get_capture_count(regex) + 1;
    char **groups = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        groups[i] =
            i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    return groups;
}

int hours_number(const char *digits)
{
    return (int)g_ascii_strtoll(digits, NULL, 10);
}

/* A list in plain words, with "-" for every way to write a range. */
static char **split_items(const char *typed)
{
    static const char *const rewrites[][2] = {
        {" +", " "},
        {"\\b(to|till?|until|through|thru)\\b|\\.\\.+|~", "-"},
        {"\\band\\b|[;&+]", ","},
        {"([a-z]\\.? \\d\\d?(?:st|nd|rd|th)?), ?(\\d{4})(?![-/.]\\d\\d?[-/.])",
         "\\1 \\2"}, /* dec 25, 2027 */
        {" ?-[- ]*", "-"},
        {" ?,[, ]*", ","},
        {"^,|,$", ""},
    };
    g_autofree char *value = typed_value(typed);
    g_autofree char *text = typed_plain(value);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++) {
        g_autoptr(GRegex) regex = g_regex_new(rewrites[i][0], 0, 0, NULL);
        g_autofree char *old = text;
        text = g_regex_replace(regex, old, -1, 0, rewrites[i][1], 0, NULL);
    }
    return g_strsplit(text, ",", -1);
}

static char *explain(const char *item, const char *problem)
{
    g_autofree char *shown = typed_excerpt(item);
    return g_strdup_printf("\"%s\" %s", shown, problem);
}

static char *parse_times(char **items, struct hours_rule *rule)
{
    static const char *const closed[] = {"closed", "off", "shut", NULL};
    static const char *const all_day[] = {"open", "on",       "all day", "always",
                                          "24h",  "24 hours", NULL};
    if (!items[0])
        return g_strdup("the hours are missing; write them like 9:30-17:00, or closed");
    if (!items[1] && g_strv_contains(closed, items[0]))
        return NULL;
    for (; *items; items++) {
        if (rule->span_count == HOURS_MAX_SPANS)
            return g_strdup_printf("a day can open at most %d times", HOURS_MAX_SPANS);
        struct hours_span *span = &rule->spans[rule->span_count++];
        *span = (struct hours_span){0, MINUTES_A_DAY};
        const char *problem =
            g_strv_contains(all_day, *items) ? NULL : hours_parse_span(*items, span);
        if (problem)
            return explain(*items, problem);
    }
    return NULL;
}

static char *add_rules(struct hours *hours, char **days, const struct hours_rule *times)
{
    int count = hours->count;
    for (; *days; days++) {
        struct hours_rule rule = *times;
        const char *problem = hours_parse_days(*days, &rule);
        if (problem)
            return explain(*days, problem);
        if (count == HOURS_MAX_RULES)
            return g_strdup_printf("[hours] can name at most %d days, dates and ranges",
                                   HOURS_MAX_RULES);
        hours->rules[count++] = rule;
    }
    hours->count = count;
    return NULL;
}

char *hours_add(struct hours *hours, const char *key, const char *value)
{
    static const char *const closures[] = {"closed",    "closed_dates", "closed_days",
                                           "closed_on", "holidays",     NULL};
    g_autofree char *name = typed_name(key, '_');
    g_auto(GStrv) right = split_items(value);
    struct hours_rule times = {0};
    if (g_strv_contains(closures, name))
        return add_rules(hours, right, &times);
    g_auto(GStrv) left = split_items(key);
    if (!left[0])
        return g_strdup("the days are missing before the = sign");
    /* The days are judged first: a misspelt key makes nonsense of its value. */
    const char *bad_days = hours_parse_days(left[0], &(struct hours_rule){0});
    char *problem = bad_days ? explain(left[0], bad_days) : parse_times(right, &times);
    return problem ? problem : add_rules(hours, left, &times);
}

bool hours_rules_clash(const struct hours_rule *a, const struct hours_rule *b)
{
    return a->kind == b->kind && a->weekdays == b->weekdays && a->week == b->week &&
           a->first == b->first && a->last == b->last &&
           (a->span_count != b->span_count || memcmp(a->spans, b->spans, sizeof a->spans) != 0);
}
