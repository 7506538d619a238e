/* Learns which way is hot, and the steps in a turn or the axis of a potentiometer. */
#include <math.h>

#include "app/kiosk/setup/entry.h"

enum { AXES = 11, MIN_STEPS = 4, MAX_STEPS = 100000 };
#define MIN_TRAVEL 0.5

struct learning {
    double steps;
    struct {
        bool seen;
        double first, travel;
    } axes[AXES];
    int furthest;
};

static bool turned(const struct learning *state)
{
    return fabs(state->steps) >= MIN_STEPS;
}

/* An axis with nothing wired to it jitters, but does not travel. */
static bool travelled(const struct learning *state)
{
    return fabs(state->axes[state->furthest].travel) >= MIN_TRAVEL;
}

static void follow_axis(struct learning *state, int axis, double position)
{
    if (!state->axes[axis].seen)
        state->axes[axis].first = position;
    state->axes[axis].seen = true;
    state->axes[axis].travel = position - state->axes[axis].first;
    for (int i = 0; i < AXES; i++)
        if (fabs(state->axes[i].travel) > fabs(state->axes[state->furthest].travel))
            state->furthest = i;
}

static void conclude(struct setup *setup, const struct learning *state)
{
    struct settings *settings = &setup_host(setup)->live->values;
    if (turned(state)) {
        settings->knob_reverse = state->steps < 0;
        settings->knob_steps_per_turn = (int)MIN(round(fabs(state->steps)), MAX_STEPS);
        setup_save(setup, (const char *const[]){"knob.reverse", "knob.steps_per_turn", NULL});
    } else if (travelled(state)) {
        settings->knob_reverse = state->axes[state->furthest].travel < 0;
        settings->knob_axis = state->furthest + 1;
        setup_save(setup, (const char *const[]){"knob.reverse", "knob.axis", NULL});
    }
}

static void take(struct setup *setup, void *data, const struct input *input)
{
    struct learning *state = data;
    if (input->kind == INPUT_TURN)
        state->steps += input->steps;
    else if (input->kind == INPUT_POSITION && input->axis <= AXES)
        follow_axis(state, input->axis - 1, input->x);
    else if (input_is_key(input, INPUT_KEY_ENTER))
        conclude(setup, state);
}

static void describe(G_GNUC_UNUSED struct setup *setup, void *data, struct staff_page *page)
{
    const struct learning *state = data;
    g_autofree char *seen = NULL;
    if (turned(state))
        seen = g_strdup_printf("%.0f steps", fabs(state->steps));
    else if (travelled(state))
        seen = g_strdup_printf("%.0f%% of axis %d", 100 * fabs(state->axes[state->furthest].travel),
                               state->furthest + 1);
    setup_add_row(page, "Turn the knob towards hot, by one full turn.", "", false);
    setup_add_row(page, "If it has end stops, turn it from the cold end to the hot end.", "",
                  false);
    setup_add_row(page, "", "", false);
    setup_add_row(page, "Turned so far", seen ? seen : "not enough", false);
    if (seen)
        g_strlcpy(page->footer, "Enter saves     Esc goes back", sizeof page->footer);
}

const struct setup_entry setup_knob = {
    .title = "Learn the knob",
    .state_size = sizeof(struct learning),
    .input = take,
    .describe = describe,
};
