#include "app/settings/hours/items.h"

#include "app/settings/hours/words.h"

#define ITEM_END "(?=$|[ ,&;])"
#define WEEK "(?:last|first|1st|second|2nd|third|3rd|fourth|4th|fifth|5th)"

char *hours_too_many(void)
{
    return g_strdup_printf("[hours] can name at most %d days, dates and ranges", HOURS_MAX_RULES);
}

char *hours_explain_items(const struct hours_items *items, const struct hours_item *a,
                          const struct hours_item *b, const char *problem)
{
    const int start = MIN(a->start, b->start), end = MAX(a->end, b->end);
    g_autofree char *text = g_strndup(items->text + start, (size_t)(end - start));
    return hours_explain(text, problem);
}

static char *simplify(const char *text)
{
    static const char *const rewrites[][2] = {
        {"\\bchristmas eve\\b", "24 dec"},
        {"\\bchristmas day\\b", "25 dec"},
        {"\\bboxing day\\b", "26 dec"},
        {"\\bnew years eve\\b", "31 dec"},
        {"\\bnew years day\\b", "1 jan"},
        {"\\b(every ?day|all week)\\b", "daily"},
        {"(?<=[a-z]) ?/ ?(?=[a-z])", "&"},
        {" ?[():][ ():]*", " "},
        {" ?([,&;]) ?", "\\1"},
        {"^ | $| (inclusive|only)\\b", ""},
        {",([0-9]{4})(?!([-/.])[0-9]{1,2}\\2[0-9])", " \\1"}, /* dec 25, 2027 */
    };
    char *simple = g_strdup(text);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        hours_rewrite(&simple, rewrites[i][0], rewrites[i][1]);
    return simple;
}

/* These three return the length of the item at the start of `text`, or 0. */

static size_t scan_weekly(const char *text, struct hours_item *item)
{
    g_auto(GStrv) group = hours_match("(?:(daily)|(weekdays?)|weekends?)" ITEM_END, text);
    if (group) {
        item->weekdays = *group[1] ? HOURS_EVERY_DAY : *group[2] ? 0x1F : 0x60;
        item->recurs = true;
        return strlen(group[0]);
    }
    g_auto(GStrv) parts = hours_match("([a-z]+)\\.?(?:-([a-z]+)\\.?)?" ITEM_END, text);
    const int first = parts ? hours_find_weekday(parts[1]) : 0;
    const int last = parts && *parts[2] ? hours_find_weekday(parts[2]) : first;
    if (!first || !last)
        return 0;
    item->weekdays = 1U << (last - 1);
    for (int day = first; day != last; day = day % 7 + 1)
        item->weekdays |= 1U << (day - 1);
    item->recurs |= g_str_has_suffix(parts[1], "days");
    item->abbreviated = !strstr(parts[1], "day");
    return strlen(parts[0]);
}

static size_t scan_monthly(const char *text, struct hours_item *item, const char **problem)
{
    static const char *const weeks[][2] = {{"last", "last"}, {"first", "1st"},  {"second", "2nd"},
                                           {"third", "3rd"}, {"fourth", "4th"}, {"fifth", "5th"}};
    g_auto(GStrv) parts =
        hours_match("(" WEEK "(?:[,&]" WEEK "){0,5}) ([a-z]+)\\.?"
                    "( (?:(?:of|in) )?(?:the|each|every|a) month| monthly)?" ITEM_END,
                    text);
    const int day = parts ? hours_find_weekday(parts[2]) : 0;
    if (!day)
        return 0;
    item->weekdays = 1U << (day - 1);
    for (size_t week = 0; week < G_N_ELEMENTS(weeks); week++)
        if (strstr(parts[1], weeks[week][0]) || strstr(parts[1], weeks[week][1]))
            item->weeks |= 1U << week;
    if (item->recurs && !*parts[3] && __builtin_popcount(item->weeks) == 1 && item->weeks > 2)
        *problem = "after \"every\" could count weeks or months; add \"of the month\", or list "
                   "the dates";
    return strlen(parts[0]);
}

/* Dates have spaces of their own, so the longest that can be read is taken. */
static size_t scan_dates(const char *text, struct hours_item *item, const char **problem)
{
    enum { LONGEST = 80 };
    for (size_t length = MIN(strcspn(text, "&;"), LONGEST); length > 0; length--) {
        if (text[length] && !strchr(" ,&;", text[length]))
            continue;
        g_autofree char *candidate = g_strndup(text, length);
        if (!hours_parse_dates(candidate, &item->dates, problem))
            continue;
        if (hours_matches("[a-z.]+ [1-5](?:st|nd|rd|th) (?:mo|tu|we|th|fr|sa|su)", text))
            *problem = "could be a date or a week of the month; write it like thu 4 nov, or "
                       "fourth thu of nov";
        return length;
    }
    return 0;
}

static char *explain_unknown(const char *text)
{
    g_autofree char *item = g_strndup(text, strcspn(text, ",&;"));
    if (hours_matches(".*\\b(spring|summer|autumn|fall|winter|season|term)", item))
        return hours_explain(item, "has no fixed dates; write a season like jul-aug, or "
                                   "15 jun to 10 sep");
    if (hours_matches(".*\\b(easter|good fri|thanksg|christmas|holiday|[a-z]+ day\\b)", item))
        return hours_explain(item, "is not a day that Quench can work out; write its date, like "
                                   "2027-03-26 or fourth thu of nov, and put its name after a #");
    return hours_explain(*item ? item : text,
                         "is not a day or a date; write it like tue-sun, first fri, 25 dec, "
                         "jul-aug or 2027-12-25, with remarks after a #");
}

static char *scan(struct hours_items *items, const char *at)
{
    while (*at) {
        if (items->count == HOURS_MAX_RULES)
            return hours_too_many();
        g_auto(GStrv) lead = hours_match("([ ,&;]?)(?:(in|of|during|from) |on )?"
                                         "(every |each |all )?(?:the )?",
                                         at);
        struct hours_item *item = &items->item[items->count++];
        *item = (struct hours_item){.recurs = *lead[3] != '\0'};
        if (*lead[1] == ' ' || (*lead[1] == ',' && *lead[2] && item[-1].weekdays))
            item->joint = *lead[2] ? HOURS_WITHIN : HOURS_SPACE;
        else
            item->joint = *lead[1] == ',' ? HOURS_COMMA : *lead[1] == '&' ? HOURS_AND : HOURS_APART;
        at += strlen(lead[0]);

        const char *problem = NULL;
        size_t length = scan_weekly(at, item);
        length = length ? length : scan_monthly(at, item, &problem);
        length = length ? length : scan_dates(at, item, &problem);
        if (!length)
            return explain_unknown(at);
        item->start = (int)(at - items->text);
        item->end = item->start + (int)length;
        at += length;
        if (!problem && g_str_equal(lead[2], "from") && !item->dates.is_range &&
            __builtin_popcount(item->weekdays) < 2 && !hours_matches("[ ,][^&;]*-", at))
            problem = "is a start without an end; write it like 1 jul to 31 aug";
        if (problem)
            return hours_explain_items(items, item, item, problem);
    }
    return NULL;
}

/* "daily except mon" and "jul-aug except mon" lose the weekdays of the items from `first` on. */
static bool take_out_exceptions(struct hours_items *items, int first)
{
    unsigned excepted = 0;
    for (int i = first; i < items->count; i++) {
        if (!items->item[i].weekdays || items->item[i].weeks)
            return false;
        excepted |= items->item[i].weekdays;
    }
    if (!first || !excepted)
        return false;
    if (!items->item[first - 1].weekdays) {
        items->item[first].weekdays = HOURS_EVERY_DAY;
        items->item[first].recurs = true;
        items->item[first++].joint = HOURS_WITHIN;
    }
    items->count = first;
    unsigned taken = 0;
    for (struct hours_item *item = items->item; item < items->item + items->count; item++) {
        if (item->weekdays && !(item->weekdays & ~excepted))
            return false;
        taken |= item->weekdays & excepted;
        item->weekdays &= ~excepted;
    }
    return taken == excepted;
}

/* The nearest dates before or after the item, past at most the weekday of a date. */
static struct hours_item *neighbour(struct hours_items *items, int from, int step)
{
    for (int i = from + step; i >= 0 && i < items->count && abs(i - from) <= 2; i += step)
        if (!items->item[i].weekdays)
            return &items->item[i];
    return NULL;
}

static void lend_month(struct hours_item *lender, int month, struct hours_item *item)
{
    item->dates.first.month = item->dates.last.month = month;
    item->dates.month_first = lender->dates.month_first;
    item->shares_month = lender->shares_month = true;
}

static bool lacks_month(const struct hours_item *item)
{
    return !item->weekdays && !item->dates.first.month && !item->dates.last.month &&
           item->dates.first.day <= item->dates.last.day;
}

static int first_month(const struct hours_dates *dates)
{
    return dates->first.month ? dates->first.month : dates->last.month;
}

/* "dec 24, 25" passes its month forward and "24, 25 dec" backward. A year at the end of either, or
 * of "july and august 2027", is for all of it. */
static void share_months_and_years(struct hours_items *items)
{
    for (int i = 0; i < items->count; i++) {
        struct hours_item *item = &items->item[i], *before = neighbour(items, i, -1);
        if (lacks_month(item) && before && before->dates.month_first && before->dates.last.day &&
            before->dates.last.day < item->dates.first.day)
            lend_month(before,
                       before->dates.last.month ? before->dates.last.month
                                                : before->dates.first.month,
                       item);
    }
    for (int i = items->count - 1; i >= 0; i--) {
        struct hours_item *item = &items->item[i], *after = neighbour(items, i, 1);
        if (item->weekdays || !after)
            continue;
        if (lacks_month(item) && !after->dates.month_first &&
            item->dates.last.day < after->dates.first.day)
            lend_month(after, first_month(&after->dates), item);
        const int month = first_month(&item->dates), next_month = first_month(&after->dates);
        const bool one_group =
            item->dates.first.day ? item->shares_month && after->shares_month && month == next_month
                                  : !after->dates.first.day && after->joint != HOURS_APART &&
                                        after == item + 1 && month < next_month;
        if (one_group && !item->dates.last.year && !item->dates.first.year)
            item->dates.last.year = after->dates.last.year;
    }
}

char *hours_split_items(const char *text, struct hours_items *items)
{
    items->text = simplify(text);
    items->count = 0;
    if (strchr(",&;", *items->text) && *text)
        return explain_unknown(text);
    g_auto(GStrv) except =
        hours_match("(.*?)[ ,](?:except|but not|excluding)(?: for)? ", items->text);
    if (except)
        items->text[strlen(except[1])] = '\0';
    char *problem = scan(items, items->text);
    if (except && !problem) {
        const int kept = items->count;
        char *rest = items->text + strlen(except[0]);
        items->text[strlen(except[1])] = ' ';
        g_autofree char *unread = strchr(",&;", *rest) ? g_strdup("") : scan(items, rest);
        if (unread || !take_out_exceptions(items, kept))
            return hours_explain(rest, "cannot be excepted here; \"except\" takes weekdays out of "
                                       "those before it, so give this a line of its own");
    }
    if (!problem)
        share_months_and_years(items);
    return problem;
}
