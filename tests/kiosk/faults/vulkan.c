#include "tests/kiosk/faults/vulkan.h"

#include <glib.h>
#include <vulkan/vulkan.h>

struct vulkan_faults vulkan;

/* No call has more than six arguments, each an integer or a pointer, so one type forwards all. */
#define ARGUMENTS void *a, void *b, void *c, void *d, void *e, void *f
typedef VkResult (*vulkan_function)(ARGUMENTS);

static VkResult submit(vulkan_function real, ARGUMENTS)
{
    VkSubmitInfo info = *(const VkSubmitInfo *)c;
    /* Drawing is what waits for a swapchain's image. */
    if (vulkan.dropped_jobs > 0 && info.waitSemaphoreCount == 0) {
        vulkan.dropped_jobs--;
        info.commandBufferCount = 0;
    }
    return real(a, b, &info, d, e, f);
}

static VkResult intercept(const char *name, vulkan_function real, ARGUMENTS)
{
    vulkan.calls++;
    if (g_str_equal(name, "vkCreateDevice")) {
        vulkan.devices++;
        vulkan.lost = false;
    }
    const bool waits = strstr(name, "Wait"), submits = g_str_equal(name, "vkQueueSubmit");
    const bool lost = (vulkan.lost || vulkan.always_lost) && (waits || submits);
    const bool fails = lost || vulkan.calls == vulkan.failing_call;
    if (waits && vulkan.hung)
        return VK_TIMEOUT;
    if (waits && fails)
        real(a, b, c, d, e, f); /* a device that is lost has stopped working too */
    if (fails)
        return waits || lost ? VK_ERROR_DEVICE_LOST : VK_ERROR_OUT_OF_HOST_MEMORY;
    vulkan.presents += g_str_equal(name, "vkQueuePresentKHR");
    return submits ? submit(real, a, b, c, d, e, f) : real(a, b, c, d, e, f);
}

/* The build lists the calls from the sources, so none is forgotten. */
#define VULKAN_CALL(name)                                         \
    VkResult __real_##name(ARGUMENTS);                            \
    VkResult __wrap_##name(ARGUMENTS);                            \
    VkResult __wrap_##name(ARGUMENTS)                             \
    {                                                             \
        return intercept(#name, __real_##name, a, b, c, d, e, f); \
    }
#include "vulkan_calls.inc"
