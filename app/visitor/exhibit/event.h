/* What a visitor did, whatever the device. */
#pragma once

#include "app/base/time.h"

enum event_kind {
    EVENT_KNOB,          /* turned by `detents`; positive is hotter */
    EVENT_KNOB_POSITION, /* a knob with end stops stands at `x`: 0 cold, 1 hot */
    EVENT_PRESS,         /* the knob's push button */
    EVENT_TOUCH_DOWN,
    EVENT_TOUCH_MOVE,
    EVENT_TOUCH_UP,
    EVENT_TOUCH_CANCEL, /* the finger is gone, but was not lifted: it triggers nothing */
};

struct event {
    time_us time;
    enum event_kind kind;
    int detents;
    int finger; /* any number that stays the same from down to up */
    float x, y; /* fractions of the picture from its top left, as the visitor sees it */
};
