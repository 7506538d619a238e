#include "app/museum/usage/control_usage.h"

#include "app/museum/usage/store.h"

/* A control that has not been used in this many days was taken away. */
enum { DAYS_READ = 60, OPEN_DAY_MS = 3600 * 1000 };

struct recent {
    int latest_date;
    int count;
    struct recent_day {
        int64_t run;
        struct count_day day;
        int64_t sessions, knob, touch, uptime_ms;
    } days[DAYS_READ]; /* the latest first */
};

static bool gather(void *context, int64_t run, const struct count *count)
{
    struct recent *recent = context;
    if (count->day.trusted && !recent->latest_date)
        recent->latest_date = count->day.date;
    struct recent_day *day = &recent->days[MAX(recent->count - 1, 0)];
    /* A board with no clock starts each morning on the same date, so there each run is a day. */
    if (recent->count == 0 || day->day.date != count->day.date ||
        day->day.trusted != count->day.trusted || (!count->day.trusted && day->run != run)) {
        if (recent->count == DAYS_READ)
            return !recent->latest_date;
        day = &recent->days[recent->count++];
        *day = (struct recent_day){.run = run, .day = count->day};
    }
    day->sessions += g_str_equal(count->name, COUNT_SESSIONS) ? count->value : 0;
    day->knob += g_str_equal(count->name, COUNT_KNOB) ? count->value : 0;
    day->touch += g_str_equal(count->name, COUNT_TOUCH) ? count->value : 0;
    day->uptime_ms += g_str_equal(count->name, COUNT_UPTIME_MS) ? count->value : 0;
    return true;
}

static void follow(struct control_use *use, int64_t own_sessions, int64_t other_sessions)
{
    use->lately_used |= own_sessions > 0;
    use->days_missed += !use->lately_used && other_sessions > 0;
}

bool control_usage_read(struct store *store, struct control_usage *control_usage)
{
    struct recent recent = {0};
    if (!store_visit(store, gather, &recent))
        return false;
    *control_usage = (struct control_usage){.latest_date = recent.latest_date};
    bool used = false;
    for (int i = 0; i < recent.count; i++) {
        const struct recent_day *day = &recent.days[i];
        follow(&control_usage->knob, day->knob, day->touch);
        follow(&control_usage->touch, day->touch, day->knob);
        used |= day->sessions > 0;
        control_usage->days_unused += i > 0 && !used && day->uptime_ms >= OPEN_DAY_MS;
    }
    return true;
}
