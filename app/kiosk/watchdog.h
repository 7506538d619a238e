/* Feeds systemd's watchdog, and lengthens it for scenes so large that they keep it waiting. */
#pragma once

#include <stdint.h>

#include "app/base/time.h"

/* Starts zeroed. */
struct watchdog {
    time_us next_feed;
    time_us allowance; /* on top of the unit's WatchdogSec */
};

/* Only for proven progress or a deliberate wait. */
void watchdog_feed(struct watchdog *watchdog, time_us now);
/* Before work on so many atoms begins. */
void watchdog_allow_for(struct watchdog *watchdog, uint32_t atoms);
