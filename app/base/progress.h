/* A progress bar on standard error, drawn only if that is a terminal. */
#pragma once

#include <stdbool.h>

#include "app/base/time.h"

struct progress {
    bool visible;
    time_us started, drawn;
};

struct progress progress_start(void);
/* `done` is a fraction. Call it as often as you like. */
void progress_show(struct progress *progress, double done);
/* Wipes the bar, so that other output can follow. */
void progress_clear(const struct progress *progress);
