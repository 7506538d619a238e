/* The lines of `quench status`, for those with no shell. */
#include "app/kiosk/setup/entry.h"
#include "app/museum/museum.h"

#define REFRESH SECONDS(1)

struct reading {
    GString *losses; /* as lines; they stay on this page, though showing them has cleared them */
    char **lines;
    time_us stale_at;
    int first; /* of those shown */
};

static void scroll(G_GNUC_UNUSED struct setup *setup, void *data, const struct input *input)
{
    struct reading *state = data;
    state->first += input_is_key(input, INPUT_KEY_DOWN) - input_is_key(input, INPUT_KEY_UP);
}

static void read_lines(struct reading *state, struct museum *museum)
{
    if (!state->losses)
        state->losses = g_string_new(NULL);
    const struct loss_list losses = museum_take_losses(museum);
    for (int i = 0; i < losses.count; i++) {
        /* A row has room for one clause. */
        g_auto(GStrv) clauses = g_regex_split_simple("(?<=[:;]) ", losses.lines[i], 0, 0);
        for (char **clause = clauses; *clause; clause++)
            g_string_append_printf(state->losses, "Loss: %s\n", *clause);
    }
    g_autofree char *health = museum_health_text(museum);
    g_autofree char *text = g_strconcat(state->losses->str, health, NULL);
    g_strfreev(state->lines);
    state->lines = g_strsplit(g_strchomp(text), "\n", 0);
}

static void describe(struct setup *setup, void *data, struct staff_page *page)
{
    struct reading *state = data;
    if (setup_now(setup) >= state->stale_at) {
        read_lines(state, setup_host(setup)->museum);
        state->stale_at = setup_now(setup) + REFRESH;
    }
    const int count = (int)g_strv_length(state->lines);
    state->first = CLAMP(state->first, 0, MAX(count - PAGE_ROWS, 0));
    for (int i = state->first; i < count; i++) {
        g_auto(GStrv) parts = g_strsplit(state->lines[i], ": ", 2);
        if (parts[0])
            setup_add_row(page, parts[0], parts[1] ? parts[1] : "",
                          g_str_equal(parts[0], "Mistake") || g_str_equal(parts[0], "Loss"));
    }
    if (count > PAGE_ROWS)
        g_strlcpy(page->footer, "↑ ↓ scroll     Esc goes back", sizeof page->footer);
}

static void leave(void *data)
{
    struct reading *state = data;
    g_strfreev(state->lines);
    if (state->losses)
        g_string_free(state->losses, TRUE);
}

const struct setup_entry setup_health = {
    .title = "Health",
    .state_size = sizeof(struct reading),
    .input = scroll,
    .describe = describe,
    .leave = leave,
};
