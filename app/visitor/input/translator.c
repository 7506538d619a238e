#include "app/visitor/input/translator.h"

#include "app/visitor/input/calibration.h"

/* Bounds what one report from a faulty device can do. */
#define MAX_DETENTS 10000.0

static bool touch(const struct settings *settings, const struct input *input, enum event_kind kind,
                  struct event *event)
{
    struct place place = {input->x, input->y};
    if (!input->ideal)
        place = calibration_panel_to_screen(settings->touch_calibration, place);
    const struct place seen = calibration_screen_to_picture(settings->display_rotation, place);
    event->kind = kind;
    event->finger = input->finger;
    event->x = (float)CLAMP(seen.x, 0, 1);
    event->y = (float)CLAMP(seen.y, 0, 1);
    return true;
}

static bool turn(struct translator *translator, const struct settings *settings,
                 const struct input *input, struct event *event)
{
    event->kind = EVENT_KNOB;
    if (input->ideal) {
        event->detents = (int)input->steps;
        return true;
    }
    const double detents = input->steps * DETENTS_PER_TURN / settings->knob_steps_per_turn;
    translator->part_of_detent += CLAMP(detents, -MAX_DETENTS, MAX_DETENTS);
    /* The margin lets parts that add up to one, but for rounding, make their detent. */
    const int whole = (int)(translator->part_of_detent * (1 + 1e-9));
    translator->part_of_detent -= whole;
    event->detents = settings->knob_reverse ? -whole : whole;
    return whole != 0;
}

static bool key(enum input_key which, struct event *event)
{
    event->kind = which == INPUT_KEY_ENTER ? EVENT_PRESS : EVENT_KNOB;
    event->detents = which == INPUT_KEY_UP || which == INPUT_KEY_RIGHT ? 1 : -1;
    return which != INPUT_KEY_ESCAPE && which != INPUT_KEY_SETUP;
}

bool translator_translate(struct translator *translator, const struct settings *settings,
                          const struct input *input, struct event *event)
{
    switch (input->kind) {
    case INPUT_TURN:
        return turn(translator, settings, input, event);
    case INPUT_POSITION:
        event->kind = EVENT_KNOB_POSITION;
        event->x =
            (float)CLAMP(settings->knob_reverse && !input->ideal ? 1 - input->x : input->x, 0, 1);
        return input->ideal || input->axis == settings->knob_axis;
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
