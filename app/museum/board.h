/* What Linux says of the computer. `root` is "/" except in tests. Both may wait for a slow bus. */
#pragma once

#include "app/base/time.h"

/* The hottest sensor of processor or graphics; NAN without one. */
double board_celsius(const char *root);

enum clock_source {
    CLOCK_SOURCE_NONE, /* the time is a guess, such as the moment of the last shutdown */
    CLOCK_SOURCE_BATTERY,
    CLOCK_SOURCE_NETWORK,
};

/* What vouches for the system's clock, which reads `wall`. */
enum clock_source board_clock_source(const char *root, time_us wall);
