/* Pictures as files. */
#pragma once

#include "gpu/offscreen.h"

/* Writes the frame last drawn as a PNG. False, with the cause logged, on failure. */
bool shot_save(struct gpu_offscreen *offscreen, const char *path);
