/* What a device reported, before rotation, calibration and the knob's settings. */
#pragma once

#include <stdbool.h>

enum input_kind {
    INPUT_TURN,     /* by `steps`, clockwise or upward being positive */
    INPUT_POSITION, /* absolute `axis`, counted from 1, stands at `x`, from 0 to 1 */
    INPUT_PRESS,    /* a knob's push button */
    INPUT_DOWN,     /* `finger` at `x`, `y`, as fractions of the panel */
    INPUT_MOVE,
    INPUT_UP,
    INPUT_CANCEL,
    INPUT_KEY,
    INPUT_QUIT, /* a desktop's window was closed */
};

enum input_key {
    INPUT_KEY_UP,
    INPUT_KEY_DOWN,
    INPUT_KEY_LEFT,
    INPUT_KEY_RIGHT,
    INPUT_KEY_ENTER,
    INPUT_KEY_ESCAPE,
    INPUT_KEY_SETUP,
};

/* Touch screens count their fingers from 0; a mouse's number is clear of those. */
enum { INPUT_MOUSE_FINGER = 1000 };

struct input {
    enum input_kind kind;
    const char *device; /* its name in UTF-8; valid during the call */
    double steps;
    int axis;
    int finger;
    double x, y;
    enum input_key key;
    /* From a script's device, which needs no calibration: a step is a detent towards hot, and a
     * place is a fraction of the screen. The picture's rotation still applies. */
    bool ideal;
};

struct input_sink {
    void (*take)(void *context, const struct input *input);
    void *context;
};

static inline void input_send(const struct input_sink *sink, struct input input)
{
    sink->take(sink->context, &input);
}
