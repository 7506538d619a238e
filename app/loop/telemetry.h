/* Joins the frame loop to the museum around it, for `run` and `replay` alike. */
#pragma once

#include "app/loop/loop.h"
#include "app/loop/recovery.h"
#include "app/museum/museum.h"

/* After every frame, and a few times a second while there are none: counts sessions,
 * renews the health record, and opens or closes the exhibit. */
void telemetry_frame(struct museum *museum, struct loop *loop, const struct recovery *recovery,
                     time_us now);

/* Before museum_destroy: counts a session that is under way. */
void telemetry_finish(struct museum *museum, struct loop *loop);
