#include "app/kiosk/setup/controls.h"

#include <math.h>

/* Bounds what one report from a faulty device can do. */
#define MAX_DETENTS 10000.0

static struct place turn_clockwise(struct place place, unsigned quarters)
{
    for (unsigned i = 0; i < quarters % 4; i++)
        place = (struct place){1 - place.y, place.x};
    return place;
}

struct place controls_picture_to_screen(enum display_rotation rotation, struct place place)
{
    return turn_clockwise(place, rotation);
}

static struct place calibrate(const double *matrix, struct place raw)
{
    return (struct place){matrix[0] * raw.x + matrix[1] * raw.y + matrix[2],
                          matrix[3] * raw.x + matrix[4] * raw.y + matrix[5]};
}

static bool touch(const struct settings *settings, const struct input *input, enum event_kind kind,
                  struct event *event)
{
    const struct place on_screen =
        calibrate(settings->touch_calibration, (struct place){input->x, input->y});
    const struct place seen = turn_clockwise(on_screen, 4 - settings->display_rotation);
    event->kind = kind;
    event->finger = input->finger;
    event->x = (float)CLAMP(seen.x, 0, 1);
    event->y = (float)CLAMP(seen.y, 0, 1);
    return true;
}

static bool turn(struct controls *controls, const struct settings *settings, double steps,
                 struct event *event)
{
    const double detents = steps * DETENTS_PER_TURN / settings->knob_steps_per_turn;
    controls->part_of_detent += CLAMP(detents, -MAX_DETENTS, MAX_DETENTS);
    /* The margin lets parts that add up to one, but for rounding, make their detent. */
    const int whole = (int)(controls->part_of_detent * (1 + 1e-9));
    controls->part_of_detent -= whole;
    event->kind = EVENT_KNOB;
    event->detents = settings->knob_reverse ? -whole : whole;
    return whole != 0;
}

static bool key(enum input_key which, struct event *event)
{
    event->kind = which == INPUT_KEY_ENTER ? EVENT_PRESS : EVENT_KNOB;
    event->detents = which == INPUT_KEY_UP || which == INPUT_KEY_RIGHT ? 1 : -1;
    return which != INPUT_KEY_ESCAPE && which != INPUT_KEY_SETUP;
}

bool controls_translate(struct controls *controls, const struct settings *settings,
                        const struct input *input, struct event *event)
{
    switch (input->kind) {
    case INPUT_TURN:
        return turn(controls, settings, input->steps, event);
    case INPUT_POSITION:
        event->kind = EVENT_KNOB_POSITION;
        event->x = (float)CLAMP(settings->knob_reverse ? 1 - input->x : input->x, 0, 1);
        return input->axis == settings->knob_axis;
    case INPUT_PRESS:
        event->kind = EVENT_PRESS;
        return true;
    case INPUT_DOWN:
        return touch(settings, input, EVENT_TOUCH_DOWN, event);
    case INPUT_MOVE:
        return touch(settings, input, EVENT_TOUCH_MOVE, event);
    case INPUT_UP:
        return touch(settings, input, EVENT_TOUCH_UP, event);
    case INPUT_CANCEL:
        return touch(settings, input, EVENT_TOUCH_CANCEL, event);
    case INPUT_KEY:
        return key(input->key, event);
    default:
        return false;
    }
}

static struct place mean(const struct place *places, int count)
{
    struct place sum = {0};
    for (int i = 0; i < count; i++)
        sum = (struct place){sum.x + places[i].x / count, sum.y + places[i].y / count};
    return sum;
}

/* Least squares about the means, which leaves two 2 by 2 systems with one matrix. */
double controls_fit_calibration(const struct place *touched, const struct place *wanted, int count,
                                double calibration[6])
{
    const struct place from = mean(touched, count), to = mean(wanted, count);
    double xx = 0, xy = 0, yy = 0, with_x[2] = {0}, with_y[2] = {0};
    for (int i = 0; i < count; i++) {
        const double x = touched[i].x - from.x, y = touched[i].y - from.y;
        const double goal[2] = {wanted[i].x - to.x, wanted[i].y - to.y};
        xx += x * x;
        xy += x * y;
        yy += y * y;
        for (int axis = 0; axis < 2; axis++) {
            with_x[axis] += x * goal[axis];
            with_y[axis] += y * goal[axis];
        }
    }
    const double determinant = xx * yy - xy * xy;
    if (determinant < 1e-4)
        return INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        double *row = calibration + 3 * axis;
        row[0] = (with_x[axis] * yy - with_y[axis] * xy) / determinant;
        row[1] = (with_y[axis] * xx - with_x[axis] * xy) / determinant;
        row[2] = (axis ? to.y : to.x) - row[0] * from.x - row[1] * from.y;
    }
    double worst = 0;
    for (int i = 0; i < count; i++) {
        const struct place landed = calibrate(calibration, touched[i]);
        worst = fmax(worst, hypot(landed.x - wanted[i].x, landed.y - wanted[i].y));
    }
    return worst;
}
