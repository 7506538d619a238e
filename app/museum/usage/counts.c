#include "app/museum/usage/counts.h"

const struct length_bin length_bins[LENGTH_BIN_COUNT] = {
    {0, "length.0_10s", "under 10 s"},         {10, "length.10_30s", "10 to 30 s"},
    {30, "length.30_60s", "30 to 60 s"},       {60, "length.60_120s", "1 to 2 min"},
    {120, "length.120_300s", "2 to 5 min"},    {300, "length.300_600s", "5 to 10 min"},
    {600, "length.600s_up", "10 min or more"},
};

GArray *counts_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(struct count));
}

void counts_add(GArray *counts, struct count_day day, const char *name, int64_t value)
{
    if (value == 0)
        return;
    for (unsigned i = counts->len; i-- > 0;) {
        struct count *count = &g_array_index(counts, struct count, i);
        if (count->day.date == day.date && count->day.trusted == day.trusted &&
            g_str_equal(count->name, name)) {
            count->value += value;
            return;
        }
    }
    struct count count = {.day = day, .value = value};
    g_strlcpy(count.name, name, sizeof count.name);
    g_array_append_val(counts, count);
}

static void add_one(GArray *counts, struct count_day day, const char *prefix, const char *which)
{
    g_autofree char *name = g_strconcat(prefix, which, NULL);
    counts_add(counts, day, name, 1);
}

void counts_add_session(GArray *counts, struct count_day day, const struct session *session,
                        const struct word_list *languages)
{
    counts_add(counts, day, COUNT_SESSIONS, 1);
    counts_add(counts, day, COUNT_SESSION_MS, (session->length + 500) / 1000);
    counts_add(counts, day, COUNT_MELTED, session->melted);
    counts_add(counts, day, COUNT_FROZE, session->froze);
    counts_add(counts, day, COUNT_BOTH, session->melted && session->froze);
    counts_add(counts, day, COUNT_KNOB, session->used_knob);
    counts_add(counts, day, COUNT_TOUCH, session->used_touch);
    int bin = LENGTH_BIN_COUNT - 1;
    while (bin > 0 && session->length < SECONDS(length_bins[bin].from_seconds))
        bin--;
    counts_add(counts, day, length_bins[bin].name, 1);
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        if (session->scenes >> scene & 1)
            add_one(counts, day, COUNT_SCENE_PREFIX, scene_names[scene]);
    for (int language = 0; language < languages->count; language++)
        if (session->languages >> language & 1)
            add_one(counts, day, COUNT_LANGUAGE_PREFIX, languages->words[language]);
}
