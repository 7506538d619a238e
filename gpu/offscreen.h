/* An image to draw into with no display, whose pixels can be read. */
#pragma once

#include "gpu/device.h"
#include "gpu/target.h"

struct gpu_offscreen;

/* NULL, with the cause logged, on failure, as for a size beyond the device's limit. */
struct gpu_offscreen *gpu_offscreen_create(struct gpu *gpu, uint32_t width, uint32_t height);
/* Accepts NULL. Drawing into it must have finished. */
void gpu_offscreen_destroy(struct gpu_offscreen *offscreen);

const struct gpu_target *gpu_offscreen_target(const struct gpu_offscreen *offscreen);

/* Waits for the frame last drawn and returns it as 0xffRRGGBB (DRM's XRGB8888), in rows from the
 * top with no padding, valid until the next call. NULL on failure. */
const uint32_t *gpu_offscreen_read(struct gpu_offscreen *offscreen);
