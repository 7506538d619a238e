/* Images of 8-bit BGRA pixels, each with memory of its own. */
#pragma once

#include "gpu/device.h"

/* Cairo's and DRM's order of bytes on a little-endian machine. */
#define GPU_IMAGE_FORMAT VK_FORMAT_B8G8R8A8_UNORM

struct gpu_image {
    VkImage handle;
    VkDeviceMemory memory;
    VkImageView view;
    VkExtent2D extent;
};

/* `image` starts zeroed. On failure it may be half built; gpu_image_finish takes any state. */
bool gpu_image_init(struct gpu *gpu, struct gpu_image *image, VkExtent2D extent,
                    VkImageUsageFlags usage);
void gpu_image_finish(struct gpu *gpu, struct gpu_image *image);

/* Changes the layout between transfers and the shaders that read the image. */
void gpu_image_change_layout(VkCommandBuffer commands, const struct gpu_image *image,
                             VkImageLayout from, VkImageLayout to);
/* A copy between the top left of an image and a buffer without padding. */
VkBufferImageCopy gpu_image_copy(VkExtent2D extent);
