#include "app/ui/shot.h"

#include <cairo.h>
#include <errno.h>
#include <string.h>

#include "app/base/log.h"

bool shot_save(struct gpu_offscreen *offscreen, const char *path)
{
    const uint32_t *pixels = gpu_offscreen_read(offscreen);
    if (!pixels)
        return false;
    const VkExtent2D size = gpu_offscreen_target(offscreen)->extent;
    cairo_surface_t *surface =
        cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_RGB24,
                                            (int)size.width, (int)size.height, 4 * (int)size.width);
    const cairo_status_t status = cairo_surface_write_to_png(surface, path);
    if (status != CAIRO_STATUS_SUCCESS)
        log_error("cannot write %s: %s", path,
                  status == CAIRO_STATUS_WRITE_ERROR ? strerror(errno)
                                                     : cairo_status_to_string(status));
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS;
}
