/* The exhibit's side of its dealings with systemd's watchdog and systemd/after-stop.sh. */
#pragma once

#include <stdbool.h>

#include "app/base/time.h"

struct watchdog {
    bool follows_crash;
    unsigned failed_processes; /* in a row, before this one */
    time_us last_fed;
    time_us healthy; /* how long it has been fed without a break */
};

/* Reads what the processes before this one left. */
void watchdog_init(struct watchdog *watchdog, time_us now);

/* Only for proven progress or a deliberate wait. After long enough, past failures are forgotten. */
void watchdog_feed(struct watchdog *watchdog, time_us now);
void watchdog_note_fault(struct watchdog *watchdog);
