/* The render pass and the pipelines that gpu/draw.c draws with. */
#pragma once

#include "gpu/device.h"
#include "gpu/target.h"

enum draw_pipeline {
    DRAW_ATOMS,
    DRAW_LENS,
    DRAW_WASHES,
    DRAW_MOLECULES,
    DRAW_SHAPES,
    DRAW_TEXTURE,
    DRAW_PIPELINE_COUNT
};

#define DRAW_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT)

struct draw_pipelines {
    VkFormat format;
    VkImageLayout final_layout;
    VkRenderPass pass;
    VkPipelineLayout layout; /* one texture; a draw_frame and a draw_atoms as push constants */
    VkPipeline all[DRAW_PIPELINE_COUNT];
};

/* `pipelines` starts zeroed. draw_pipelines_finish takes any state. */
bool draw_pipelines_init(struct gpu *gpu, struct draw_pipelines *pipelines,
                         const struct gpu_target *target, VkDescriptorSetLayout texture);
void draw_pipelines_finish(struct gpu *gpu, struct draw_pipelines *pipelines);
