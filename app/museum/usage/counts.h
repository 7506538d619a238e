/* Usage as named daily counts. The names are stored, so they never change their meaning. */
#pragma once

#include <glib.h>

#include "app/settings/settings.h"
#include "app/visitor/exhibit/session.h"

#define COUNT_SESSIONS "sessions"
#define COUNT_SESSION_MS "session_ms"
#define COUNT_MELTED "melted"
#define COUNT_FROZE "froze"
#define COUNT_BOTH "melted_and_froze"
#define COUNT_KNOB "knob"
#define COUNT_TOUCH "touch"
#define COUNT_UPTIME_MS "uptime_ms"
#define COUNT_STARTS "starts"
#define COUNT_RECOVERIES "recoveries"
#define COUNT_SCENE_PREFIX "scene."
#define COUNT_LANGUAGE_PREFIX "language."

enum { LENGTH_BIN_COUNT = 7 };

/* A session lies in the last bin that it reaches. */
extern const struct length_bin {
    int from_seconds;
    const char *name, *label;
} length_bins[LENGTH_BIN_COUNT];

/* The day that a count belongs to. */
struct count_day {
    int date; /* YYYYMMDD in the museum's zone */
    bool trusted;
};

struct count {
    struct count_day day;
    char name[16 + LIST_WORD_SIZE];
    int64_t value;
};

/* An array of struct count, with one element for each day and name. */
GArray *counts_new(void);
void counts_add(GArray *counts, struct count_day day, const char *name, int64_t value);
void counts_add_session(GArray *counts, struct count_day day, const struct session *session,
                        const struct word_list *languages);
