/* Time as 64-bit microseconds, which never wrap. Pure code is handed the time, never reads it. */
#pragma once

#include <stdint.h>

typedef int64_t time_us;

#define SECONDS(s) ((time_us)((s)*1e6))

static inline double time_seconds(time_us time)
{
    return (double)time / 1e6;
}

/* The monotonic clock. */
time_us time_now(void);
