#include "app/museum/usage/control_usage.h"

#include "app/museum/usage/store.h"

/* A control that has not been used in this many days was taken away. */
enum { DAYS_READ = 60, OPEN_DAY_MS = 3600 * 1000 };

struct day {
    int64_t run;
    struct count_day day;
    int sort_date;
    int64_t sessions, knob, touch, uptime_ms;
};

static struct day *day_at(GArray *days, unsigned index)
{
    return &g_array_index(days, struct day, index);
}

/* Makes one element of each run's day, the latest run first. */
static bool gather(void *context, int64_t run, const struct count *count)
{
    GArray *days = context;
    struct day *day = days->len ? day_at(days, days->len - 1) : NULL;
    if (!day || day->run != run || day->day.date != count->day.date ||
        day->day.trusted != count->day.trusted) {
        g_array_append_vals(days, &(struct day){.run = run, .day = count->day}, 1);
        day = day_at(days, days->len - 1);
    }
    day->sessions += g_str_equal(count->name, COUNT_SESSIONS) ? count->value : 0;
    day->knob += g_str_equal(count->name, COUNT_KNOB) ? count->value : 0;
    day->touch += g_str_equal(count->name, COUNT_TOUCH) ? count->value : 0;
    day->uptime_ms += g_str_equal(count->name, COUNT_UPTIME_MS) ? count->value : 0;
    return true;
}

static int latest_first(const void *a, const void *b)
{
    return ((const struct day *)b)->sort_date - ((const struct day *)a)->sort_date;
}

/* A restore mixes the runs of two cards, so dates decide the order. A day whose date is untrusted
 * or lies in the future stays behind the run before it; the sort is stable. */
static void sort_days(GArray *days, int latest_date)
{
    int date = 0;
    for (unsigned i = days->len; i-- > 0;) {
        struct day *day = day_at(days, i);
        if (day->day.trusted && day->day.date <= latest_date)
            date = day->day.date;
        day->sort_date = date;
    }
    g_array_sort(days, latest_first);
}

/* Sums the runs of one date. A board with no clock starts each morning on the same date, so there
 * each run is a day. */
static struct day take_day(GArray *days, unsigned *next)
{
    struct day sum = *day_at(days, (*next)++);
    for (; *next < days->len; ++*next) {
        const struct day *day = day_at(days, *next);
        if (!sum.day.trusted || !day->day.trusted || day->day.date != sum.day.date)
            break;
        sum.sessions += day->sessions;
        sum.knob += day->knob;
        sum.touch += day->touch;
        sum.uptime_ms += day->uptime_ms;
    }
    return sum;
}

static void follow(struct control_use *use, int64_t own_sessions, int64_t other_sessions)
{
    use->lately_used |= own_sessions > 0;
    use->days_missed += !use->lately_used && other_sessions > 0;
}

bool control_usage_read(struct store *store, struct control_usage *control_usage)
{
    g_autoptr(GArray) days = g_array_new(FALSE, FALSE, sizeof(struct day));
    if (!store_visit(store, gather, days))
        return false;
    *control_usage = (struct control_usage){0};
    for (unsigned i = 0; i < days->len && !control_usage->latest_date; i++)
        if (day_at(days, i)->day.trusted)
            control_usage->latest_date = day_at(days, i)->day.date;
    sort_days(days, control_usage->latest_date);
    bool used = false;
    for (unsigned i = 0, next = 0; i < DAYS_READ && next < days->len; i++) {
        const struct day day = take_day(days, &next);
        follow(&control_usage->knob, day.knob, day.touch);
        follow(&control_usage->touch, day.touch, day.knob);
        used |= day.sessions > 0;
        control_usage->days_unused += i > 0 && !used && day.uptime_ms >= OPEN_DAY_MS;
    }
    return true;
}
