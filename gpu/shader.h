/* Shaders that the build turned into arrays: #include "shaders/NAME.inc" is their initialiser. */
#pragma once

#include "gpu/device.h"

struct gpu_code {
    const uint32_t *words;
    size_t bytes;
};

#define GPU_CODE(array)      \
    {                        \
        array, sizeof(array) \
    }

static inline bool gpu_shader_create(struct gpu *gpu, struct gpu_code code, VkShaderModule *module)
{
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = code.bytes,
        .pCode = code.words,
    };
    VkShaderModule created;
    VK_TRY(gpu, vkCreateShaderModule(gpu->device, &info, NULL, &created));
    *module = created;
    return true;
}
