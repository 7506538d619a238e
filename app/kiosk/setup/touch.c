/* Calibrates the touch screen from four targets. Three fix the answer and the fourth checks it. */
#include "app/kiosk/setup/entry.h"
#include "app/visitor/input/calibration.h"

enum { TARGETS = 4 };
static const struct place targets[TARGETS] = {{0.1, 0.1}, {0.9, 0.1}, {0.9, 0.9}, {0.1, 0.9}};

#define MAX_MISS 0.02 /* of the screen; one touch that is off by d shows as a miss of d / 4 */

struct calibrating {
    int done;
    bool down, retrying;
    int finger;
    struct place touched[TARGETS];
};

static void conclude(struct setup *setup, struct calibrating *state)
{
    struct settings *settings = &setup_host(setup)->live->values;
    struct place wanted[TARGETS];
    double matrix[G_N_ELEMENTS(settings->touch_calibration)];
    for (int i = 0; i < TARGETS; i++)
        wanted[i] = calibration_picture_to_screen(settings->display_rotation, targets[i]);
    if (calibration_fit(state->touched, wanted, TARGETS, matrix) > MAX_MISS) {
        *state = (struct calibrating){.retrying = true};
        return;
    }
    g_autofree char *assignment =
        g_strdup_printf("touch.calibration=%.4f %.4f %.4f %.4f %.4f %.4f", matrix[0], matrix[1],
                        matrix[2], matrix[3], matrix[4], matrix[5]);
    if (settings_set(settings, assignment))
        setup_save(setup, (const char *const[]){"touch.calibration", NULL});
    else
        *state = (struct calibrating){.retrying = true};
}

/* A touch counts where it is lifted, so a finger can be slid onto the target. */
static void take(struct setup *setup, void *data, const struct input *input)
{
    struct calibrating *state = data;
    if (input->kind == INPUT_DOWN) {
        state->down = true;
        state->finger = input->finger;
    }
    if (!state->down || input->finger != state->finger)
        return;
    if (input->kind == INPUT_DOWN || input->kind == INPUT_MOVE)
        state->touched[state->done] = (struct place){input->x, input->y};
    if (input->kind == INPUT_UP || input->kind == INPUT_CANCEL)
        state->down = false;
    if (input->kind == INPUT_UP && ++state->done == TARGETS)
        conclude(setup, state);
}

static void describe(G_GNUC_UNUSED struct setup *setup, void *data, struct staff_page *page)
{
    const struct calibrating *state = data;
    setup_add_row(page, "Touch the middle of the cross, then lift your finger.", "", false);
    if (state->retrying)
        setup_add_row(page, "Those touches did not agree. Please start again.", "", true);
    for (int i = 0; i <= state->done; i++)
        page->marks[page->mark_count++] =
            (struct page_mark){i < state->done ? PAGE_MARK_DONE : PAGE_MARK_TARGET,
                               {(float)targets[i].x, (float)targets[i].y}};
}

const struct setup_entry setup_touch = {
    .title = "Calibrate the touch screen",
    .state_size = sizeof(struct calibrating),
    .input = take,
    .describe = describe,
};
