/* A console's surface, for the screens and modes that SDL would not choose. */
#pragma once

#include "gpu/device.h"

/* Sets gpu->surface, once the physical device is chosen. */
bool gpu_display_surface_create(struct gpu *gpu, const struct gpu_screen *screen);
