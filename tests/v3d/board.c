/* Preloaded in front of Mesa's no-op v3d shim, which lacks some answers that V3DV insists on.
 * With QUENCH_BOARD=5 the GPU is a Raspberry Pi 5's, V3D 7.1; otherwise a Pi 4's, V3D 4.2. */
#include <dlfcn.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>

/* From the kernel's v3d_drm.h, which Debian 12 does not ship. */
struct drm_v3d_get_param {
    unsigned param, pad;
    unsigned long long value;
};
#define DRM_IOCTL_V3D_GET_PARAM _IOWR('d', 0x44, struct drm_v3d_get_param)
enum {
    PARAM_HUB_IDENT3 = 3,
    PARAM_CORE0_IDENT0,
    PARAM_CORE0_IDENT1,
    PARAM_SUPPORTS_MULTISYNC_EXT = 11,
    PARAM_CPU_QUEUE,
    PARAM_MAX_PERF_COUNTERS
};

static bool answer(struct drm_v3d_get_param *query)
{
    static const struct {
        unsigned param, value;
        bool only_pi5;
    } answers[] = {
        {PARAM_SUPPORTS_MULTISYNC_EXT, 1, false},
        {PARAM_CPU_QUEUE, 1, false},
        {PARAM_MAX_PERF_COUNTERS, 0, false},
        {PARAM_CORE0_IDENT0, 0x07443356, true}, /* major version 7 */
        {PARAM_CORE0_IDENT1, 0x81001441, true}, /* minor 1; 4 slices of 4 QPUs */
        {PARAM_HUB_IDENT3, 0x700, true},        /* revision 7 */
    };
    const char *board = getenv("QUENCH_BOARD");
    const bool pi5 = board && strcmp(board, "5") == 0;
    for (size_t i = 0; i < sizeof(answers) / sizeof(answers[0]); i++) {
        if (answers[i].param == query->param && (pi5 || !answers[i].only_pi5)) {
            query->value = answers[i].value;
            return true;
        }
    }
    return false;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved names
int ioctl(int fd, unsigned long request, ...)
{
    va_list arguments;
    va_start(arguments, request);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    if ((unsigned)request == DRM_IOCTL_V3D_GET_PARAM && answer(argument))
        return 0;
    int (*next)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
    return next(fd, request, argument);
}
