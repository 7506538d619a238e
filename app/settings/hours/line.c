#include "app/settings/hours/line.h"

#include "app/base/date.h"
#include "app/settings/hours/days.h"
#include "app/settings/hours/times.h"
#include "app/settings/hours/words.h"
#include "app/settings/typed.h"

#define TIME "(?:[0-9]{1,4}(?:[:.h][0-9]{2}){0,2} ?(?:[ap]\\.? ?m?\\.?|h|hrs|uhr)?|noon|mid[a-z]+)"
/* Neither two years nor part of a date. */
#define SPAN "(?!20[2-9][0-9]-)" TIME "-" TIME "(?![-/0-9a-z])"

/* The rules of a list of days, or NULL if it is not one. To be freed. */
static struct hours *try_days(const char *text)
{
    struct hours *days = g_new0(struct hours, 1);
    g_autofree char *problem = hours_parse_days(text, &(struct hours_rule){0}, days);
    if (!days->count)
        g_clear_pointer(&days, g_free);
    return days;
}

/* The days at the start of `text`, which is cut short. Words may follow a date, but "may change" is
 * no month. */
static struct hours *leading_days(char *text, bool need_date)
{
    enum { LONGEST = 100 };
    if (g_utf8_strlen(text, -1) > LONGEST)
        *g_utf8_offset_to_pointer(text, LONGEST) = '\0';
    for (char *end = text + strlen(text); end; end = strrchr(text, ' '), need_date = true) {
        *end = '\0';
        struct hours *days = need_date && !strpbrk(text, "0123456789") ? NULL : try_days(text);
        if (days)
            return days;
    }
    return NULL;
}

/* "2027-11-25 ; Thursday" and "4 jul ; 4th of July" only say the same again. */
static bool restates(const struct hours_rule *remark, const struct hours_rule *last)
{
    if (!last || !last->first)
        return false;
    const GDate day = date_unpack(last->first);
    return hours_has_year(last) ? hours_names_day(remark, &day) : remark->first == last->first;
}

/* Whether the remark starts with days or lists a date, other than the line's `last`. */
static bool remark_has_days(const char *remark, const struct hours_rule *last)
{
    if (hours_matches("[^0-9]*\\b(christmas|boxing|new years)\\b[^0-9]*$", remark))
        return false;
    g_auto(GStrv) items = g_strsplit_set(remark, ",&;", -1);
    for (char **item = items; *item; item++) {
        g_autofree struct hours *days = leading_days(*item, item > items);
        if (days && !restates(days->rules, last))
            return true;
    }
    return false;
}

/* Whether the remark starts with hours, gives some days hours, or closes one of `weekdays`. */
static bool remark_has_hours(const char *remark, unsigned weekdays)
{
    if (hours_matches("(?:(?:then|also|plus|open|reopens?|from|afternoons?|evenings?):? )*" SPAN,
                      remark))
        return true;
    g_auto(GStrv) open = hours_match("(.{1,80}?)[ =:]+(?:from )?" SPAN, remark);
    g_autofree struct hours *open_days = open ? try_days(open[1]) : NULL;
    g_auto(GStrv) shut =
        hours_match("(?|(?:closed|except)[ =:]+(.+)|(.+?)[ =:]+(?:closed|off))$", remark);
    g_autofree struct hours *shut_days = shut ? try_days(shut[1]) : NULL;
    for (int i = 0; shut_days && i < shut_days->count; i++)
        if (!shut_days->rules[i].weekdays || shut_days->rules[i].weekdays & weekdays)
            return true;
    return open_days != NULL;
}

/* "10-17 ; closed 12-13" */
static bool remark_has_break(const char *remark, const struct hours_rule *last)
{
    return last && last->span_count == 1 && hours_matches("(closed|except) [a-z ]*" SPAN, remark);
}

/* A semicolon after a space starts a comment, but people also set it between the items of a list.
 * Returns the tidied text up to the next comment and moves on to that; NULL at a # or the end. */
static char *next_remark(const char **comment)
{
    if (**comment != ';')
        return NULL;
    g_autofree char *text = typed_split(*comment + 1, comment);
    return hours_tidy(text);
}

static char *explain_remark(const char *remark)
{
    return hours_explain(remark, "would be lost, since a ; after a space starts a comment; use a "
                                 "comma or another line for hours, and # for a remark");
}

/* Takes in "; 14-18" after "10-12". */
static void add_later_spans(const char **comment, struct hours_rule *times)
{
    for (const char *rest = *comment; times->span_count > 0; *comment = rest) {
        g_autofree char *remark = next_remark(&rest);
        if (!remark || !hours_matches(SPAN, remark))
            return;
        struct hours_rule more = *times;
        g_autofree char *problem = hours_parse_times(remark, &more);
        if (problem ||
            more.spans[times->span_count].opens < times->spans[times->span_count - 1].closes)
            return;
        *times = more;
    }
}

static char *add_line(struct hours *hours, const char *key, const char *value, const char **comment)
{
    g_autofree char *days = hours_tidy(key);
    if (!*days)
        return g_strdup("the days are missing before the = sign");
    struct hours_rule times = {0};
    g_autofree char *bad_times = hours_parse_times(value, &times);
    if (!bad_times)
        add_later_spans(comment, &times);
    /* The days are judged first: a misspelt key makes nonsense of its value. */
    char *bad_days = hours_parse_days(days, &times, hours);
    return bad_days ? bad_days : g_steal_pointer(&bad_times);
}

char *hours_add(struct hours *hours, const char *key, const char *value)
{
    static const char *const closures[] = {"closed",    "closed_dates", "closed_days",
                                           "closed_on", "holidays",     NULL};
    g_autofree char *name = typed_name(key, '_');
    const bool lists_days = g_strv_contains(closures, name);
    const char *comment = NULL;
    g_autofree char *typed = typed_split(value, &comment);
    g_autofree char *text = hours_tidy(typed);
    const int count_before = hours->count;
    char *problem = lists_days ? hours_parse_days(text, &(struct hours_rule){0}, hours)
                               : add_line(hours, key, text, &comment);

    const struct hours_rule *last = NULL;
    unsigned open_weekdays = 0;
    for (int i = count_before; i < hours->count; i++) {
        last = &hours->rules[i];
        if (last->span_count)
            open_weekdays |= last->weekdays ? last->weekdays : HOURS_EVERY_DAY;
    }
    for (char *remark; !problem && (remark = next_remark(&comment)); g_free(remark))
        if (remark_has_hours(remark, open_weekdays) || remark_has_break(remark, last) ||
            (lists_days && remark_has_days(remark, last)))
            problem = explain_remark(remark);
    if (problem)
        hours->count = count_before;
    return problem;
}

char *hours_check_doubt(const struct hours *hours, const struct hours_rule *rule)
{
    unsigned open = 0;
    for (int i = 0; rule->in_doubt && i < hours->count; i++)
        if (hours->rules[i].span_count && hours_is_weekly(&hours->rules[i]))
            open |= hours->rules[i].weekdays;
    if (!rule->in_doubt || (open && !(open & rule->weekdays)))
        return NULL;
    g_autoptr(GString) days = g_string_new(NULL);
    hours_format_days(rule, days);
    return hours_explain(days->str, hours_weekday_in_doubt);
}
