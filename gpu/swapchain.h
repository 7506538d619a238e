/* The images of gpu->surface, lent out one frame at a time. */
#pragma once

#include "gpu/device.h"
#include "gpu/target.h"

struct gpu_swapchain;

/* `size` counts only where the surface leaves the choice to us. NULL, with the cause logged, on
 * failure. */
struct gpu_swapchain *gpu_swapchain_create(struct gpu *gpu, VkExtent2D size);
void gpu_swapchain_destroy(struct gpu_swapchain *swapchain); /* accepts NULL */

/* Follows a change of `size` or of the surface. Sets `target` to NULL if no image came within a
 * tenth of a second, as for a hidden window. False if the GPU or the surface failed. */
bool gpu_swapchain_acquire(struct gpu_swapchain *swapchain, VkExtent2D size,
                           const struct gpu_target **target);
/* Shows the acquired image, once the drawing into it has been submitted. */
bool gpu_swapchain_present(struct gpu_swapchain *swapchain);
