#include "app/kiosk/recovery.h"

#include <glib.h>

void recovery_init(struct recovery *recovery, unsigned failed_processes, time_us now)
{
    *recovery = (struct recovery){
        .rung = MIN(failed_processes, REMEDY_COPY_FRAMES),
        .last_fault = now,
        .last_progress = now,
    };
}

enum remedy recovery_fault(struct recovery *recovery, time_us now)
{
    if (now - recovery->last_fault >= RECOVERY_QUIET)
        recovery->rung = REMEDY_NONE;
    recovery->rung = MIN(recovery->rung + 1, REMEDY_EXIT);
    recovery->last_fault = recovery->last_progress = now;
    recovery->idle_frames = 0;
    return recovery->rung;
}

bool recovery_frame(struct recovery *recovery, time_us now, bool progress, unsigned scene_failures)
{
    const bool scene_failed = scene_failures > recovery->scene_failures;
    recovery->scene_failures = scene_failures;
    recovery->idle_frames = progress ? 0 : recovery->idle_frames + 1;
    if (progress)
        recovery->last_progress = now;
    /* Counting frames too spares a slow computer that is merely busy with one of them. */
    const bool stalled = recovery->idle_frames >= RECOVERY_STALL_FRAMES &&
                         now - recovery->last_progress >= RECOVERY_STALL;
    return !stalled && !(scene_failed && scene_failures >= RECOVERY_SCENE_RESTARTS);
}
