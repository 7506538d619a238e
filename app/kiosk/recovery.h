/* What to do about faults, and when the watchdog may be fed. Pure.
 *
 * The frame loop restarts a scene that goes wrong. Past that, each fault climbs one rung, and ten
 * quiet minutes lead back to the bottom. Above the top rung, systemd/after-stop.sh takes over. */
#pragma once

#include <stdbool.h>

#include "app/base/time.h"

enum remedy {
    REMEDY_NONE,
    REMEDY_REBUILD_GPU,
    REMEDY_CPU_ENGINE,  /* and from here on the physics stays off the GPU */
    REMEDY_COPY_FRAMES, /* and the Vulkan driver off the screen */
    REMEDY_EXIT,
};

#define RECOVERY_QUIET SECONDS(600)
#define RECOVERY_STALL SECONDS(2)
enum { RECOVERY_STALL_FRAMES = 10, RECOVERY_SCENE_RESTARTS = 3 };

struct recovery {
    enum remedy rung;
    time_us last_fault, last_progress;
    unsigned idle_frames, scene_failures;
};

/* A fault that hangs the driver ends the process, so processes that failed in a row count too. */
void recovery_init(struct recovery *recovery, unsigned failed_processes, time_us now);

/* Returns the rung that is reached. */
enum remedy recovery_fault(struct recovery *recovery, time_us now);

/* After each frame, and each deliberate wait, which counts as progress. `scene_failures` is the
 * loop's count of restarts in a row. False if this amounts to a fault. */
bool recovery_frame(struct recovery *recovery, time_us now, bool progress, unsigned scene_failures);
