#include "app/visitor/ui/png_file.h"

#include <errno.h>
#include <glib.h>
#include <png.h>

#include "app/base/log.h"

/* Cairo's writer has no quick setting, and would take nearly all of a shot's time. */
bool png_file_save(const char *path, const uint32_t *pixels, uint32_t width, uint32_t height)
{
    const size_t count = (size_t)width * height;
    g_autofree uint8_t *bytes = g_malloc(3 * count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t pixel = pixels[i];
        bytes[3 * i] = (uint8_t)(pixel >> 16);
        bytes[3 * i + 1] = (uint8_t)(pixel >> 8);
        bytes[3 * i + 2] = (uint8_t)pixel;
    }
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = width,
                       .height = height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    FILE *file = fopen(path, "wbe");
    const bool written = file && png_image_write_to_stdio(&image, file, false, bytes, 0, NULL);
    const bool saved = file && fclose(file) == 0 && written;
    if (!saved)
        log_error("cannot write %s: %s", path, g_strerror(errno));
    return saved;
}
