/* How long the exhibit waits for a visitor who does nothing, and its question before it stops. */
#pragma once

#include "app/visitor/exhibit/view.h"

/* Starts zeroed, and again with each sign of life. */
struct prompt {
    bool patient; /* a challenge, which asks them to hold still, has been on since that sign */
    bool asking;
    double seconds_left, seconds; /* of the countdown, and all of it */
};

/* Returns false once the wait is over. `idle` is the time since the last sign of life. */
bool prompt_follow(struct prompt *prompt, const struct settings *settings,
                   const struct challenge *challenge, time_us idle);
