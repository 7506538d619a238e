/* The engine's compute pipelines, and the descriptor sets that they share. */
#pragma once

#include "app/physics/engine.h"
#include "gpu/buffer.h"
#include "gpu/engine/tuning.h"
#include "gpu/shader.h"
#include "shaders/engine/layout.h"

enum kernel {
    KERNEL_STEP,
    KERNEL_SCAN,
    KERNEL_SORT,
    KERNEL_LIST,
    KERNEL_MEASURE,
    KERNEL_SPRITES,
    KERNEL_EXPORT,
    KERNEL_COUNT
};

/* The descriptor sets, which differ only in BINDING_OUTPUT. */
enum kernel_set { SET_SPRITES, SET_EXPORT, SET_COUNT };

struct gpu_kernels {
    enum method method;
    matter_law matter;
    struct tuning tuning;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet sets[SET_COUNT];
    VkBufferView views[TEXEL_BINDINGS];
    VkPipeline pipelines[KERNEL_COUNT];
};

extern const char *const kernel_names[KERNEL_COUNT];

/* Whether the method uses the kernel. */
bool kernel_serves(enum kernel kernel, enum method method);

/* `kernels` starts zeroed; kernels_finish takes any state. */
bool kernels_init(struct gpu *gpu, struct gpu_kernels *kernels, const struct engine_setup *setup,
                  struct tuning tuning);
void kernels_finish(struct gpu *gpu, struct gpu_kernels *kernels);

/* Compiles a kernel unless that was done before, so that unused ones cost nothing. */
bool kernels_compile(struct gpu *gpu, struct gpu_kernels *kernels, enum kernel kernel);
/* Compiles other code in a kernel's stead, for benchmarks to compare with. */
bool kernels_replace(struct gpu *gpu, struct gpu_kernels *kernels, enum kernel kernel,
                     struct gpu_code code);
uint32_t kernels_group_count(const struct gpu_kernels *kernels, enum kernel kernel,
                             const engine_constants *constants);

/* Binds the buffers, which are in the order of their bindings. Call it once. */
bool kernels_attach(struct gpu *gpu, struct gpu_kernels *kernels,
                    const struct gpu_buffer buffers[BUFFER_BINDINGS]);
void kernels_attach_export(struct gpu *gpu, const struct gpu_kernels *kernels,
                           const struct gpu_buffer *output);
