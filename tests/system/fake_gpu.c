/* Makes lavapipe pose as a GPU with VK_KHR_display, so that SDL's KMSDRM can make its surface.
 * Name it in LD_PRELOAD and SDL_VULKAN_LIBRARY. The screen, its modes and the need to be DRM master
 * are real; the pictures go to a headless surface. It has the quirks of Mesa 25.0 on a Pi.
 * With FAKE_GPU_ABSENT set, it is a driver that finds no GPU and forgets to close the card. */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-inconsistent-declaration-parameter-name) */

#define REAL(name) ((PFN_##name)dlsym(RTLD_NEXT, #name))

enum { MAX_EXTENSIONS = 16, LATE_FLIP_EVERY = 8 };

static int card = -1;
static drmModeConnector *screen; /* NULL unless the card is ours */

static VkDisplayModeParametersKHR parameters(const drmModeModeInfo *mode)
{
    return (VkDisplayModeParametersKHR){
        {mode->hdisplay, mode->vdisplay},
        (uint32_t)(mode->clock * 1e6 / mode->htotal / mode->vtotal)};
}

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name)
{
    PFN_vkVoidFunction function = (PFN_vkVoidFunction)dlsym(RTLD_DEFAULT, name);
    return function ? function : REAL(vkGetInstanceProcAddr)(instance, name);
}

VkResult vkCreateInstance(const VkInstanceCreateInfo *given, const VkAllocationCallbacks *allocator,
                          VkInstance *instance)
{
    VkInstanceCreateInfo info = *given;
    const char *names[MAX_EXTENSIONS];
    for (uint32_t i = 0; i < given->enabledExtensionCount; i++) {
        names[i] = given->ppEnabledExtensionNames[i];
        if (strcmp(names[i], VK_KHR_DISPLAY_EXTENSION_NAME) != 0)
            continue;
        names[info.enabledExtensionCount++] = VK_EXT_HEADLESS_SURFACE_EXTENSION_NAME;
        card = open("/dev/dri/card0", O_RDWR | O_CLOEXEC);
    }
    info.ppEnabledExtensionNames = names;
    if (getenv("FAKE_GPU_ABSENT"))
        card = -1;
    if (card >= 0 && drmIsMaster(card)) {
        drmModeRes *resources = drmModeGetResources(card);
        screen = drmModeGetConnector(card, resources->connectors[0]);
        drmModeFreeResources(resources);
    }
    return REAL(vkCreateInstance)(&info, allocator, instance);
}

void vkDestroyInstance(VkInstance instance, const VkAllocationCallbacks *allocator)
{
    REAL(vkDestroyInstance)(instance, allocator);
    drmModeFreeConnector(screen);
    screen = NULL;
    if (card >= 0)
        close(card);
    card = -1;
}

void vkGetPhysicalDeviceProperties(VkPhysicalDevice gpu, VkPhysicalDeviceProperties *properties)
{
    REAL(vkGetPhysicalDeviceProperties)(gpu, properties);
    if (card >= 0)
        properties->deviceType = VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

VkResult vkGetPhysicalDeviceDisplayPropertiesKHR(VkPhysicalDevice gpu, uint32_t *count,
                                                 VkDisplayPropertiesKHR *displays)
{
    *count = screen != NULL;
    if (displays && screen)
        *displays = (VkDisplayPropertiesKHR){.display = (VkDisplayKHR)screen};
    return VK_SUCCESS;
}

VkResult vkGetDisplayModePropertiesKHR(VkPhysicalDevice gpu, VkDisplayKHR display, uint32_t *count,
                                       VkDisplayModePropertiesKHR *modes)
{
    *count = (uint32_t)screen->count_modes;
    for (uint32_t i = 0; modes && i < *count; i++)
        modes[i] = (VkDisplayModePropertiesKHR){(VkDisplayModeKHR)&screen->modes[i],
                                                parameters(&screen->modes[i])};
    return VK_SUCCESS;
}

VkResult vkCreateDisplayModeKHR(VkPhysicalDevice gpu, VkDisplayKHR display,
                                const VkDisplayModeCreateInfoKHR *info,
                                const VkAllocationCallbacks *allocator, VkDisplayModeKHR *mode)
{
    const VkDisplayModeParametersKHR *asked = &info->parameters;
    for (int i = 0; i < screen->count_modes; i++) {
        const VkDisplayModeParametersKHR listed = parameters(&screen->modes[i]);
        *mode = (VkDisplayModeKHR)&screen->modes[i];
        if (listed.visibleRegion.width == asked->visibleRegion.width &&
            listed.visibleRegion.height == asked->visibleRegion.height &&
            abs((int)listed.refreshRate - (int)asked->refreshRate) < 10)
            return VK_SUCCESS;
    }
    return VK_ERROR_INITIALIZATION_FAILED;
}

/* The first of the two planes belongs to an empty socket. */
VkResult vkGetPhysicalDeviceDisplayPlanePropertiesKHR(VkPhysicalDevice gpu, uint32_t *count,
                                                      VkDisplayPlanePropertiesKHR *planes)
{
    *count = 2;
    if (planes)
        memset(planes, 0, *count * sizeof *planes);
    return VK_SUCCESS;
}

VkResult vkGetDisplayPlaneSupportedDisplaysKHR(VkPhysicalDevice gpu, uint32_t plane,
                                               uint32_t *count, VkDisplayKHR *displays)
{
    *count = plane == 1;
    if (displays && *count)
        *displays = (VkDisplayKHR)screen;
    return VK_SUCCESS;
}

VkResult vkGetDisplayPlaneCapabilitiesKHR(VkPhysicalDevice gpu, VkDisplayModeKHR mode,
                                          uint32_t plane, VkDisplayPlaneCapabilitiesKHR *can)
{
    *can = (VkDisplayPlaneCapabilitiesKHR){.supportedAlpha = VK_DISPLAY_PLANE_ALPHA_OPAQUE_BIT_KHR};
    return VK_SUCCESS;
}

VkResult vkCreateDisplayPlaneSurfaceKHR(VkInstance instance,
                                        const VkDisplaySurfaceCreateInfoKHR *info,
                                        const VkAllocationCallbacks *allocator,
                                        VkSurfaceKHR *surface)
{
    /* On a screen that no controller drives, the real thing would fail at its first picture. */
    if (info->planeIndex != 1 || screen->encoder_id == 0)
        return VK_ERROR_INITIALIZATION_FAILED;
    const drmModeModeInfo *mode = (const drmModeModeInfo *)info->displayMode;
    Dl_info caller;
    const bool by_sdl =
        dladdr(__builtin_return_address(0), &caller) && strstr(caller.dli_fname, "libSDL2");
    fprintf(stderr, "fake GPU: %s made a surface of %ux%u at %u Hz\n", by_sdl ? "SDL" : "Quench",
            mode->hdisplay, mode->vdisplay, mode->vrefresh);
    const VkHeadlessSurfaceCreateInfoEXT headless = {
        .sType = VK_STRUCTURE_TYPE_HEADLESS_SURFACE_CREATE_INFO_EXT};
    return ((PFN_vkCreateHeadlessSurfaceEXT)vkGetInstanceProcAddr(
        instance, "vkCreateHeadlessSurfaceEXT"))(instance, &headless, allocator, surface);
}

/* Now and then a flip is late, and the timeout is misreported. */
VkResult vkAcquireNextImageKHR(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout_ns,
                               VkSemaphore semaphore, VkFence fence, uint32_t *image)
{
    static unsigned calls;
    if (++calls % LATE_FLIP_EVERY != 0)
        return REAL(vkAcquireNextImageKHR)(device, swapchain, timeout_ns, semaphore, fence, image);
    usleep((useconds_t)(timeout_ns / 1000));
    if (calls == 2 * LATE_FLIP_EVERY)
        fputs("fake GPU: two flips were late\n", stderr);
    return VK_ERROR_SURFACE_LOST_KHR;
}
/* NOLINTEND(misc-unused-parameters,readability-inconsistent-declaration-parameter-name) */
