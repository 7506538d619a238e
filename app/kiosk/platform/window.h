/* SDL's window: on a desktop, or as the whole of a screen through KMSDRM. One at a time. */
#pragma once

#include <stdbool.h>
#include <vulkan/vulkan.h>

#include "app/visitor/input/input.h"

struct monitor;
struct window;

bool window_desktop_is_present(void);

/* Both give NULL, with the cause logged, on failure. Open the window before the GPU: SDL must have
 * let go of the card by the time that the Vulkan driver looks for it. */
struct window *window_open_on_desktop(VkExtent2D size, bool fullscreen);
struct window *window_open_on_monitor(const struct monitor *monitor);
void window_close(struct window *window); /* accepts NULL */

/* For struct gpu_options. `context` is the window. */
const char *const *window_extensions(const struct window *window, uint32_t *count);
bool window_create_surface(void *context, VkInstance instance, VkSurfaceKHR *surface);

VkExtent2D window_size(const struct window *window); /* in pixels */

/* Hands over a desktop's input. On a screen it is discarded, since devices.h reads the devices. */
void window_poll(struct window *window, const struct input_sink *sink);
