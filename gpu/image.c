#include "gpu/image.h"

#include "app/base/log.h"
#include "gpu/buffer.h"

static const VkImageSubresourceRange colour = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

static bool create_view(struct gpu *gpu, struct gpu_image *image)
{
    const VkImageViewCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image->handle,
        .viewType = VK_IMAGE_VIEW_TYPE_2D,
        .format = GPU_IMAGE_FORMAT,
        .subresourceRange = colour,
    };
    VkImageView view;
    VK_TRY(gpu, vkCreateImageView(gpu->device, &info, NULL, &view));
    image->view = view;
    return true;
}

bool gpu_image_init(struct gpu *gpu, struct gpu_image *image, VkExtent2D extent,
                    VkImageUsageFlags usage)
{
    const uint32_t limit = gpu->properties.limits.maxImageDimension2D;
    if (extent.width == 0 || extent.height == 0 || extent.width > limit || extent.height > limit) {
        log_error("cannot draw %ux%u pixels: %s allows 1 to %u each way", extent.width,
                  extent.height, gpu->properties.deviceName, limit);
        return false;
    }
    const VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = GPU_IMAGE_FORMAT,
        .extent = {extent.width, extent.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .usage = usage,
    };
    VkImage handle;
    VK_TRY(gpu, vkCreateImage(gpu->device, &info, NULL, &handle));
    image->handle = handle;
    image->extent = extent;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, handle, &needs);
    if (!gpu_allocate(gpu, &needs, GPU_MEMORY_DEVICE, &image->memory, NULL))
        return false;
    VK_TRY(gpu, vkBindImageMemory(gpu->device, handle, image->memory, 0));
    return create_view(gpu, image);
}

void gpu_image_finish(struct gpu *gpu, struct gpu_image *image)
{
    if (gpu_is_hung(gpu))
        return;
    vkDestroyImageView(gpu->device, image->view, NULL);
    vkDestroyImage(gpu->device, image->handle, NULL);
    vkFreeMemory(gpu->device, image->memory, NULL);
    *image = (struct gpu_image){0};
}

void gpu_image_change_layout(VkCommandBuffer commands, const struct gpu_image *image,
                             VkImageLayout from, VkImageLayout to)
{
    const bool filling = to == VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    const VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = filling ? 0 : VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = filling ? VK_ACCESS_TRANSFER_WRITE_BIT : VK_ACCESS_SHADER_READ_BIT,
        .oldLayout = from,
        .newLayout = to,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->handle,
        .subresourceRange = colour,
    };
    const VkPipelineStageFlags copy = VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkPipelineStageFlags read =
        VK_PIPELINE_STAGE_VERTEX_SHADER_BIT | VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    vkCmdPipelineBarrier(commands, filling ? read : copy, filling ? copy : read, 0, 0, NULL, 0,
                         NULL, 1, &barrier);
}

VkBufferImageCopy gpu_image_copy(VkExtent2D extent)
{
    return (VkBufferImageCopy){
        .imageSubresource = {.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT, .layerCount = 1},
        .imageExtent = {extent.width, extent.height, 1},
    };
}
