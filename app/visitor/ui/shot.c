#include "app/visitor/ui/shot.h"

#include "app/visitor/ui/png_file.h"

bool shot_save(struct gpu_offscreen *offscreen, const char *path)
{
    const uint32_t *pixels = gpu_offscreen_read(offscreen);
    const VkExtent2D size = gpu_offscreen_target(offscreen)->extent;
    return pixels && png_file_save(path, pixels, size.width, size.height);
}
