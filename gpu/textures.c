#include "gpu/textures.h"

#include <glib.h>
#include <string.h>

static bool create_layout(struct gpu *gpu, struct gpu_textures *textures)
{
    const VkSamplerCreateInfo sampler_info = {
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = VK_FILTER_LINEAR,
        .minFilter = VK_FILTER_LINEAR,
        .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
    };
    VkSampler sampler;
    VK_TRY(gpu, vkCreateSampler(gpu->device, &sampler_info, NULL, &sampler));
    textures->sampler = sampler;
    const VkDescriptorSetLayoutBinding binding = {
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        .descriptorCount = 1,
        .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT,
    };
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = 1,
        .pBindings = &binding,
    };
    VkDescriptorSetLayout layout;
    VK_TRY(gpu, vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &layout));
    textures->layout = layout;
    return true;
}

bool gpu_textures_init(struct gpu *gpu, struct gpu_textures *textures)
{
    if (!create_layout(gpu, textures))
        return false;
    const VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, GPU_TEXTURES};
    const VkDescriptorPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = GPU_TEXTURES,
        .poolSizeCount = 1,
        .pPoolSizes = &size,
    };
    VkDescriptorPool pool;
    VK_TRY(gpu, vkCreateDescriptorPool(gpu->device, &pool_info, NULL, &pool));
    textures->pool = pool;
    VkDescriptorSetLayout layouts[GPU_TEXTURES];
    for (int i = 0; i < GPU_TEXTURES; i++)
        layouts[i] = textures->layout;
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = GPU_TEXTURES,
        .pSetLayouts = layouts,
    };
    VK_TRY(gpu, vkAllocateDescriptorSets(gpu->device, &info, textures->sets));
    return true;
}

static void release(struct gpu *gpu, struct gpu_texture *texture)
{
    gpu_image_finish(gpu, &texture->image);
    gpu_buffer_finish(gpu, &texture->staging);
}

void gpu_textures_finish(struct gpu *gpu, struct gpu_textures *textures)
{
    if (gpu_is_hung(gpu))
        return;
    vkDestroyDescriptorPool(gpu->device, textures->pool, NULL);
    for (int i = 0; i < GPU_TEXTURES; i++)
        release(gpu, &textures->all[i]);
    vkDestroyDescriptorSetLayout(gpu->device, textures->layout, NULL);
    vkDestroySampler(gpu->device, textures->sampler, NULL);
}

static bool allocate(struct gpu *gpu, struct gpu_textures *textures, unsigned index,
                     VkExtent2D room)
{
    struct gpu_texture *texture = &textures->all[index];
    release(gpu, texture);
    if (!gpu_image_init(gpu, &texture->image, room,
                        VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT) ||
        !gpu_buffer_init(gpu, &texture->staging, (VkDeviceSize)room.width * room.height * 4,
                         VK_BUFFER_USAGE_TRANSFER_SRC_BIT, GPU_MEMORY_UPLOAD))
        return false;
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = textures->sets[index],
        .descriptorCount = 1,
        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
        .pImageInfo = &(VkDescriptorImageInfo){textures->sampler, texture->image.view,
                                               VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL},
    };
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
    return true;
}

bool gpu_textures_fill(struct gpu *gpu, struct gpu_textures *textures, unsigned index,
                       const struct gpu_pixels *pixels)
{
    g_assert(index < GPU_TEXTURES);
    struct gpu_texture *texture = &textures->all[index];
    const VkExtent2D size = pixels->extent, held = texture->image.extent;
    if ((size.width > held.width || size.height > held.height) &&
        !allocate(gpu, textures, index,
                  (VkExtent2D){MAX(size.width, pixels->room.width),
                               MAX(size.height, pixels->room.height)}))
        return false;
    memcpy(texture->staging.mapped, pixels->data, (size_t)size.width * size.height * 4);
    texture->waiting = size;
    return true;
}

void gpu_textures_upload(struct gpu_textures *textures, VkCommandBuffer commands)
{
    const VkImageLayout filling = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    for (int i = 0; i < GPU_TEXTURES; i++) {
        struct gpu_texture *texture = &textures->all[i];
        if (texture->waiting.width == 0)
            continue;
        const VkBufferImageCopy copy = gpu_image_copy(texture->waiting);
        gpu_image_change_layout(commands, &texture->image, VK_IMAGE_LAYOUT_UNDEFINED, filling);
        vkCmdCopyBufferToImage(commands, texture->staging.handle, texture->image.handle, filling, 1,
                               &copy);
        gpu_image_change_layout(commands, &texture->image, filling,
                                VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        texture->waiting = (VkExtent2D){0};
    }
}
