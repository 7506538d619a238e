/* The engine's compute pipelines, and the descriptor sets that they share. */
#pragma once

#include "app/physics/engine.h"
#include "gpu/buffer.h"
#include "gpu/engine/tuning.h"
#include "shaders/engine/layout.h"

enum kernel {
    KERNEL_STEP,
    KERNEL_SCAN,
    KERNEL_SORT,
    KERNEL_LIST,
    KERNEL_MEASURE,
    KERNEL_SHADE,
    KERNEL_EXPORT,
    KERNEL_COUNT
};

/* One set for each way round that the two buffers of places can be, and one to export by. */
enum { SET_EXPORT = 2, SET_COUNT };

struct kernels {
    enum method method;
    struct tuning tuning;
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkDescriptorPool pool;
    VkDescriptorSet sets[SET_COUNT];
    VkPipeline pipelines[KERNEL_COUNT];
};

extern const char *const kernel_names[KERNEL_COUNT];

/* `kernels` starts zeroed; kernels_finish takes any state. */
bool kernels_init(struct gpu *gpu, struct kernels *kernels, enum method method,
                  struct tuning tuning);
void kernels_finish(struct gpu *gpu, struct kernels *kernels);

/* Compiles a kernel unless that was done before, so that unused ones cost nothing. */
bool kernels_compile(struct gpu *gpu, struct kernels *kernels, enum kernel kernel);
uint32_t kernels_group_size(const struct kernels *kernels, enum kernel kernel);

/* `buffers` are in the order of their bindings. */
void kernels_bind(struct gpu *gpu, const struct kernels *kernels, unsigned set,
                  const struct gpu_buffer *const buffers[STORAGE_BINDINGS + 1]);
