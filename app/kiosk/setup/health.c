/* The lines of `quench status`, for those with no shell. */
#include "app/kiosk/setup/entry.h"
#include "app/museum/museum.h"

#define REFRESH SECONDS(1)

struct reading {
    char **lines;
    time_us stale_at;
    int first; /* of those shown */
};

static void scroll(G_GNUC_UNUSED struct setup *setup, void *data, const struct input *input)
{
    struct reading *state = data;
    state->first += input_is_key(input, INPUT_KEY_DOWN) - input_is_key(input, INPUT_KEY_UP);
}

static void describe(struct setup *setup, void *data, struct staff_page *page)
{
    struct reading *state = data;
    if (setup_now(setup) >= state->stale_at) {
        g_autofree char *text = museum_health_text(setup_host(setup)->museum);
        g_strfreev(state->lines);
        state->lines = g_strsplit(g_strchomp(text), "\n", 0);
        state->stale_at = setup_now(setup) + REFRESH;
    }
    const int count = (int)g_strv_length(state->lines);
    state->first = CLAMP(state->first, 0, MAX(count - PAGE_ROWS, 0));
    for (int i = state->first; i < count; i++) {
        g_auto(GStrv) parts = g_strsplit(state->lines[i], ": ", 2);
        if (parts[0])
            setup_add_row(page, parts[0], parts[1] ? parts[1] : "",
                          g_str_equal(parts[0], "Mistake"));
    }
    if (count > PAGE_ROWS)
        g_strlcpy(page->footer, "↑ ↓ scroll     Esc goes back", sizeof page->footer);
}

static void leave(void *data)
{
    g_strfreev(((struct reading *)data)->lines);
}

const struct setup_entry setup_health = {
    .title = "Health",
    .state_size = sizeof(struct reading),
    .input = scroll,
    .describe = describe,
    .leave = leave,
};
