#include "gpu/display_surface.h"

#include "app/base/log.h"

enum { MAX_SCREENS = 32 };

static bool find_plane(struct gpu *gpu, VkDisplayKHR display, uint32_t *plane)
{
    uint32_t planes;
    VK_TRY(gpu, vkGetPhysicalDeviceDisplayPlanePropertiesKHR(gpu->physical, &planes, NULL));
    for (*plane = 0; *plane < planes; ++*plane) {
        VkDisplayKHR displays[MAX_SCREENS];
        uint32_t count = MAX_SCREENS;
        VK_TRY(gpu, vkGetDisplayPlaneSupportedDisplaysKHR(gpu->physical, *plane, &count, displays));
        for (uint32_t i = 0; i < count; i++)
            if (displays[i] == display)
                return true;
    }
    return gpu_check(gpu, VK_ERROR_INITIALIZATION_FAILED, "the search for a plane");
}

bool gpu_display_surface_create(struct gpu *gpu, const struct gpu_screen *screen)
{
    VkDisplayPropertiesKHR displays[MAX_SCREENS];
    uint32_t count = MAX_SCREENS;
    VK_TRY(gpu, vkGetPhysicalDeviceDisplayPropertiesKHR(gpu->physical, &count, displays));
    if (screen->index >= count) {
        log_warning("Vulkan cannot show pictures here: %s has no screen",
                    gpu->properties.deviceName);
        return false;
    }
    VkDisplayKHR display = displays[screen->index].display;
    const VkDisplayModeCreateInfoKHR mode = {
        .sType = VK_STRUCTURE_TYPE_DISPLAY_MODE_CREATE_INFO_KHR,
        .parameters = screen->mode,
    };
    VkDisplaySurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_DISPLAY_SURFACE_CREATE_INFO_KHR,
        .transform = VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR,
        .alphaMode = VK_DISPLAY_PLANE_ALPHA_OPAQUE_BIT_KHR,
        .imageExtent = screen->mode.visibleRegion,
    };
    VK_TRY(gpu, vkCreateDisplayModeKHR(gpu->physical, display, &mode, NULL, &info.displayMode));
    if (!find_plane(gpu, display, &info.planeIndex))
        return false;
    VkSurfaceKHR surface;
    VK_TRY(gpu, vkCreateDisplayPlaneSurfaceKHR(gpu->instance, &info, NULL, &surface));
    gpu->surface = surface;
    return true;
}
