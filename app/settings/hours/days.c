/* Weekdays beside dates mean one of three things: the weekday of a date (thu 25 nov), weekdays
 * within a season (tue-sun in jul-aug), or two items of a list (mondays, 25 dec). */
#include "app/settings/hours/days.h"

#include "app/base/date.h"
#include "app/settings/hours/items.h"

enum { FORTNIGHT = 14, SHORTEST_MONTH = 28, LONGEST_MONTH = 31 };

const char hours_weekday_in_doubt[] =
    "could belong to the date beside it or mean every week; write it like thu 25 nov 2027 or "
    "mon in nov-mar, or give every week a line of its own";

/* What has been made of an item. */
struct use {
    bool taken, in_doubt;
    int first_season, seasons; /* the items within which these weekdays hold */
};

struct list {
    struct hours_items items;
    struct use uses[HOURS_MAX_RULES];
    bool closes;
};

static struct use *use_of(struct list *list, const struct hours_item *item)
{
    return &list->uses[item - list->items.item];
}

static struct hours_rule period_of(const struct hours_item *dates)
{
    struct hours_rule rule = {0};
    hours_set_period(&dates->dates, &rule);
    return rule;
}

static int length_of(const struct hours_item *dates)
{
    const struct hours_rule rule = period_of(dates);
    return hours_period_length(&rule);
}

static bool is_whole_months(const struct hours_item *dates)
{
    const struct hours_rule rule = period_of(dates);
    return rule.first % 100 == 1 && rule.last % 100 >= SHORTEST_MONTH;
}

static bool is_one_weekday(const struct hours_item *item)
{
    return __builtin_popcount(item->weekdays) == 1 && !item->recurs && !item->weeks;
}

/* `step` is 1 for the joint after the item, and -1 for that before it. */
static enum hours_joint joint_beside(const struct list *list, const struct hours_item *item,
                                     ptrdiff_t step)
{
    const struct hours_item *later = step > 0 ? item + 1 : item;
    return later < list->items.item + list->items.count ? later->joint : HOURS_APART;
}

/* The next item, if it is of the same sort and belongs to nothing else. */
static struct hours_item *next_alike(struct list *list, struct hours_item *item, ptrdiff_t step)
{
    const enum hours_joint joint = joint_beside(list, item, step);
    if (joint == HOURS_APART)
        return NULL;
    struct hours_item *next = item + step;
    if (!next->weekdays != !item->weekdays || !next->weeks != !item->weeks ||
        (item->weeks && joint != HOURS_AND) || use_of(list, next)->taken)
        return NULL;
    const bool tied =
        joint_beside(list, next, step) >= HOURS_SPACE && !next[step].weekdays != !next->weekdays;
    return tied ? NULL : next;
}

/* The weekdays from `days` outward, if they are as many as the dates: "thu and fri 25-26 nov". */
static unsigned weekdays_of_range(struct list *list, struct hours_item *days,
                                  const struct hours_item *dates)
{
    unsigned all = 0;
    for (struct hours_item *item = days; item && !item->recurs && !item->weeks;
         item = next_alike(list, item, days - dates)) {
        all |= item->weekdays;
        if (__builtin_popcount(all) == length_of(dates) && all == hours_first_run(all))
            return all;
    }
    return 0;
}

/* Makes the weekdays part of the dates. Returns what is then wrong with those. */
static const char *name_dates(struct list *list, struct hours_item *days, struct hours_item *dates)
{
    const unsigned range = weekdays_of_range(list, days, dates);
    struct hours_dates named = dates->dates;
    named.first.weekday = (int)hours_run_start(range ? range : days->weekdays);
    const char *problem = hours_set_period(&named, &(struct hours_rule){0});
    if (problem)
        return problem;
    dates->dates = named;
    use_of(list, dates)->taken = use_of(list, days)->taken = true;
    const ptrdiff_t step = days - dates;
    for (unsigned left = range & ~days->weekdays; left; left &= ~days->weekdays) {
        days += step;
        use_of(list, days)->taken = true;
    }
    return NULL;
}

/* Limits the weekdays, and those listed with them, to the season and those listed with it. */
static const char *limit_to_seasons(struct list *list, struct hours_item *days,
                                    struct hours_item *season)
{
    const ptrdiff_t step = season - days;
    struct hours_item *far = season;
    for (struct hours_item *next; (next = next_alike(list, far, step)); far = next) {
        const bool alike =
            !next->dates.first.day == !season->dates.first.day && length_of(next) >= SHORTEST_MONTH;
        if (list->closes ? !alike : length_of(next) == 1)
            break;
    }
    const struct hours_item *first = MIN(season, far), *last = MAX(season, far);
    if (list->closes && first != last && last->joint == HOURS_COMMA)
        return "may or may not go with the months listed beside it; join them with \"and\", or "
               "give them a line of their own";
    for (const struct hours_item *item = first; item <= last; item++)
        *use_of(list, item) = (struct use){.taken = true, .seasons = -1};
    for (struct hours_item *item = days; item; item = next_alike(list, item, -step))
        *use_of(list, item) = (struct use){.taken = true,
                                           .first_season = (int)(first - list->items.item),
                                           .seasons = (int)(last - first) + 1};
    return NULL;
}

/* Weekdays and dates with nothing but a space or a word such as "in" between them. */
static const char *join(struct list *list, struct hours_item *days, struct hours_item *dates)
{
    if (use_of(list, days)->taken || use_of(list, dates)->taken)
        return "needs a comma or a semicolon to show what belongs together";
    const int length = length_of(dates);
    if (length == 1) {
        const struct hours_item *other = next_alike(list, days, days - dates);
        if (!is_one_weekday(days) || (dates->shares_month && other && !other->recurs))
            return "has one date but more than one day; give each date its own weekday, or none";
        return name_dates(list, days, dates);
    }
    if (MAX(days, dates)->joint == HOURS_WITHIN && !dates->dates.last.weekday)
        return limit_to_seasons(list, days, dates);
    if (weekdays_of_range(list, days, dates))
        return name_dates(list, days, dates);
    if (is_one_weekday(days) && days < dates) {
        if (dates->dates.last.weekday || (length <= FORTNIGHT && !next_alike(list, days, -1)))
            return name_dates(list, days, dates);
        const struct hours_rule period = period_of(dates);
        const GDate start = date_unpack(period.first);
        if (dates->dates.first.day && !is_whole_months(dates) &&
            (hours_has_year(&period) ? hours_weekday_bit(&start) == days->weekdays : list->closes))
            return "could start on that weekday or mean each of them; leave the weekday out, or "
                   "write it like mon in 15 jun to 10 sep";
    }
    return limit_to_seasons(list, days, dates);
}

/* "closed = mon, 25 dec" and "closed = mon, 2027-03-26" are how a museum lists its weekly day of
 * rest with its other closures. */
static bool is_day_of_rest(const struct list *list, const struct hours_item *days,
                           const struct hours_item *dates)
{
    static const int holidays[] = {101, 501, 1224, 1225, 1226, 1231};
    if (!list->closes || hours_run_start(days->weekdays) > G_DATE_TUESDAY)
        return false;
    if (strspn(list->items.text + dates->start, "0123456789") == 4)
        return days->abbreviated;
    const struct hours_rule period = period_of(dates);
    for (size_t i = 0; i < G_N_ELEMENTS(holidays); i++)
        if (period.first == holidays[i])
            return true;
    return !hours_has_year(&period) && period.last < period.first;
}

/* Whether weekdays, a comma and a few dates can only be a list. */
static bool is_list(struct list *list, struct hours_item *days, struct hours_item *dates)
{
    if (days->recurs || days->weeks)
        return true;
    const struct hours_item *other = next_alike(list, days, days - dates);
    const unsigned both = days->weekdays | (other ? other->weekdays : 0);
    const bool several = __builtin_popcount(both) > 1 && both == hours_first_run(both);
    if (is_day_of_rest(list, days, dates))
        return true;
    if (!several)
        return false;
    /* Several weekdays could belong only to as many dates in a row. */
    const struct hours_item *next = next_alike(list, dates, dates - days);
    const bool next_adjoins = next && abs(next->dates.first.day - dates->dates.first.day) == 1;
    return length_of(dates) > 1 ? !weekdays_of_range(list, days, dates)
                                : !dates->shares_month && !next_adjoins;
}

/* Weekdays and dates with a comma between them. */
static const char *join_over_comma(struct list *list, struct hours_item *days,
                                   struct hours_item *dates)
{
    if (use_of(list, days)->taken || use_of(list, dates)->taken)
        return NULL;
    const struct hours_rule period = period_of(dates);
    const int length = hours_period_length(&period);
    if (is_one_weekday(days) && days < dates && dates->dates.last.weekday)
        return name_dates(list, days, dates);
    const struct hours_item *other = next_alike(list, days, days - dates);
    if (hours_has_year(&period) && weekdays_of_range(list, days, dates) &&
        !(other && dates->shares_month)) {
        const char *problem = name_dates(list, days, dates);
        if (!problem || (days < dates && !days->abbreviated))
            return problem;
    }
    const bool is_season =
        !dates->dates.first.day || length > (list->closes ? LONGEST_MONTH : FORTNIGHT);
    if (is_season && !list->closes && __builtin_popcount(days->weekdays) > 2)
        return limit_to_seasons(list, days, dates);
    if (!is_season && is_list(list, days, dates))
        return NULL;
    if (days->weeks || !list->closes)
        return hours_weekday_in_doubt;
    use_of(list, days)->in_doubt = true;
    if (other && !other->recurs)
        use_of(list, other)->in_doubt = true;
    return NULL;
}

static char *join_items(struct list *list)
{
    static const char two_ways[] = "could be read in two ways; write it like first sat and first "
                                   "sun, or first sat and every sun";
    struct hours_item *const items = list->items.item, *const end = items + list->items.count;
    for (struct hours_item *item = items; item < end; item++) {
        const char *problem =
            item->weekdays ? NULL : hours_set_period(&item->dates, &(struct hours_rule){0});
        if (problem)
            return hours_explain_items(&list->items, item, item, problem);
    }
    /* The closest joints come first, and a weekday belongs to the date after it sooner than to the
     * one before. */
    enum { CLOSE, BEFORE_DATES, AFTER_DATES, PASSES };
    for (int pass = CLOSE; pass < PASSES; pass++)
        for (struct hours_item *b = items + 1; b < end; b++) {
            struct hours_item *a = b - 1;
            struct hours_item *days = a->weekdays ? a : b, *dates = a->weekdays ? b : a;
            const char *problem = NULL;
            if (a->weekdays && b->weekdays) {
                if (b->joint == HOURS_WITHIN ||
                    (b->joint == HOURS_SPACE && (a->weeks || b->weeks)) ||
                    (a->weeks && is_one_weekday(b) && b->joint == HOURS_AND))
                    problem = two_ways;
            } else if (!days->weekdays) {
                if (b->joint >= HOURS_SPACE)
                    problem = "needs a comma between its dates, or \"to\" for a range";
            } else if (b->joint == HOURS_AND && is_one_weekday(b) && a > items && a[-1].weeks &&
                       joint_beside(list, b, 1) < HOURS_SPACE) {
                problem = two_ways;
            } else if (pass == CLOSE) {
                problem = b->joint >= HOURS_SPACE ? join(list, days, dates) : NULL;
            } else if (b->joint == HOURS_COMMA && (pass == BEFORE_DATES) == (days < dates)) {
                problem = join_over_comma(list, days, dates);
            }
            if (problem)
                return hours_explain_items(&list->items, a, b, problem);
        }
    return NULL;
}

/* With a year, "fourth thu of nov" is one date. False if the period holds none of the weekdays. */
static bool settle(struct hours_rule *rule)
{
    if (!rule->weekdays || !hours_has_year(rule) || hours_period_length(rule) > LONGEST_MONTH)
        return true;
    int found = 0, date = 0;
    for (GDate day = date_unpack(rule->first); hours_period_holds(rule, &day);
         g_date_add_days(&day, 1))
        if (hours_names_day(rule, &day)) {
            found++;
            date = date_pack(&day);
        }
    if (rule->week && found == 1) {
        rule->weekdays = 0;
        rule->week = 0;
        rule->first = rule->last = date;
    }
    return found > 0;
}

static char *add_rule(struct hours_rule rule, struct hours *hours)
{
    if (hours->count == HOURS_MAX_RULES)
        return hours_too_many();
    hours->rules[hours->count++] = rule;
    return NULL;
}

/* One rule for each week of the month that the item names, or for each run of its weekdays. */
static char *add_weekdays(const struct list *list, const struct hours_item *item,
                          struct hours_rule rule, struct hours *hours)
{
    char *problem = NULL;
    for (unsigned left = item->weeks ? item->weeks : item->weekdays; left && !problem;) {
        const int week = __builtin_ctz(left);
        struct hours_rule part = rule;
        part.weekdays = item->weeks ? item->weekdays : hours_first_run(left);
        part.week = !item->weeks ? 0 : week ? week : HOURS_LAST_WEEK;
        left &= ~(item->weeks ? 1U << week : part.weekdays);
        problem = settle(&part) ? add_rule(part, hours)
                                : hours_explain_items(&list->items, item, item,
                                                      "falls on none of the dates beside it");
    }
    return problem;
}

static char *add_item(struct list *list, const struct hours_item *item, struct hours_rule rule,
                      struct hours *hours)
{
    const struct use *use = use_of(list, item);
    if (!item->weekdays) {
        hours_set_period(&item->dates, &rule);
        return use->seasons ? NULL : add_rule(rule, hours);
    }
    if (!use->taken) {
        rule.in_doubt = use->in_doubt;
        return add_weekdays(list, item, rule, hours);
    }
    char *problem = NULL;
    for (int i = 0; i < use->seasons && !problem; i++) {
        struct hours_rule within = rule;
        hours_set_period(&list->items.item[use->first_season + i].dates, &within);
        problem = within.first_weekday ? hours_explain_items(&list->items, item, item,
                                                             "needs dates with a year, or "
                                                             "without a weekday of their own")
                                       : add_weekdays(list, item, within, hours);
    }
    return problem;
}

char *hours_parse_days(const char *text, const struct hours_rule *times, struct hours *hours)
{
    g_autofree struct list *list = g_new0(struct list, 1);
    list->closes = times->span_count == 0;
    const int count_before = hours->count;
    char *problem = hours_split_items(text, &list->items);
    if (!problem)
        problem = join_items(list);
    for (int i = 0; i < list->items.count && !problem; i++)
        problem = add_item(list, &list->items.item[i], *times, hours);
    if (problem)
        hours->count = count_before;
    g_free(list->items.text);
    return problem;
}
