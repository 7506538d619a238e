/* Stands between the program and every Vulkan call that can fail. */
#pragma once

#include <stdbool.h>

struct vulkan_faults {
    /* Set by the test. */
    unsigned failing_call; /* counted from 1; 0 for none */
    bool lost;             /* until the next device is made */
    bool always_lost;
    bool hung;             /* no fence signals */
    unsigned dropped_jobs; /* this many compute jobs signal their fence without running */

    /* What has happened. */
    unsigned calls, devices, presents;
};

extern struct vulkan_faults vulkan;
