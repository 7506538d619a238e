#include "gpu/draw_pipelines.h"

#include <stddef.h>

#include "gpu/draw.h"
#include "gpu/shader.h"

static const uint32_t atoms_vert[] =
#include "shaders/draw/atoms.vert.inc"
    ;
static const uint32_t atoms_frag[] =
#include "shaders/draw/atoms.frag.inc"
    ;
static const uint32_t molecules_vert[] =
#include "shaders/draw/molecules.vert.inc"
    ;
static const uint32_t molecules_frag[] =
#include "shaders/draw/molecules.frag.inc"
    ;
static const uint32_t quad_vert[] =
#include "shaders/draw/quad.vert.inc"
    ;
static const uint32_t shape_frag[] =
#include "shaders/draw/shape.frag.inc"
    ;
static const uint32_t texture_frag[] =
#include "shaders/draw/texture.frag.inc"
    ;

_Static_assert(sizeof(draw_frame) + sizeof(draw_atoms) <= 128, "a Raspberry Pi's push constants");

/* A molecule begins with a sprite. */
static const VkVertexInputAttributeDescription point_attributes[] = {
    {0, 0, VK_FORMAT_R32G32B32A32_UINT, offsetof(sprite, x)},
    {1, 0, VK_FORMAT_R32_SFLOAT, offsetof(sprite, heat)},
    {2, 0, VK_FORMAT_R32G32B32_UINT, offsetof(molecule, bonds)},
};

#define POINT_INPUT(record, attributes)                                            \
    {                                                                              \
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,        \
        .vertexBindingDescriptionCount = 1,                                        \
        .pVertexBindingDescriptions =                                              \
            &(const VkVertexInputBindingDescription){0, sizeof(record),            \
                                                     VK_VERTEX_INPUT_RATE_VERTEX}, \
        .vertexAttributeDescriptionCount = (attributes),                           \
        .pVertexAttributeDescriptions = point_attributes,                          \
    }

static const VkPipelineVertexInputStateCreateInfo sprite_input = POINT_INPUT(sprite, 2);
static const VkPipelineVertexInputStateCreateInfo molecule_input = POINT_INPUT(molecule, 3);

static const VkPipelineVertexInputStateCreateInfo quad_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions =
        &(const VkVertexInputBindingDescription){0, sizeof(struct gpu_quad),
                                                 VK_VERTEX_INPUT_RATE_INSTANCE},
    .vertexAttributeDescriptionCount = 5,
    .pVertexAttributeDescriptions =
        (const VkVertexInputAttributeDescription[]){
            {0, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(struct gpu_quad, x)},
            {1, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(struct gpu_quad, left)},
            {2, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(struct gpu_quad, half_width)},
            {3, 0, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(struct gpu_quad, colour)},
            {4, 0, VK_FORMAT_R32_SFLOAT, offsetof(struct gpu_quad, softness)},
        },
};

static const struct recipe {
    struct gpu_code vertex, fragment;
    const VkPipelineVertexInputStateCreateInfo *input;
    VkPrimitiveTopology topology;
    VkBool32 variant; /* the shaders' constant 0 */
} recipes[DRAW_PIPELINE_COUNT] = {
    [DRAW_ATOMS] = {GPU_CODE(atoms_vert), GPU_CODE(atoms_frag), &sprite_input,
                    VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_FALSE},
    [DRAW_LENS] = {GPU_CODE(atoms_vert), GPU_CODE(atoms_frag), &sprite_input,
                   VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_TRUE},
    [DRAW_WASHES] = {GPU_CODE(molecules_vert), GPU_CODE(molecules_frag), &molecule_input,
                     VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_FALSE},
    [DRAW_MOLECULES] = {GPU_CODE(molecules_vert), GPU_CODE(molecules_frag), &molecule_input,
                        VK_PRIMITIVE_TOPOLOGY_POINT_LIST, VK_TRUE},
    [DRAW_SHAPES] = {GPU_CODE(quad_vert), GPU_CODE(shape_frag), &quad_input,
                     VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, VK_FALSE},
    [DRAW_TEXTURE] = {GPU_CODE(quad_vert), GPU_CODE(texture_frag), &quad_input,
                      VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP, VK_FALSE},
};

/* Premultiplied "over". The target stays opaque. */
static const VkPipelineColorBlendAttachmentState blend = {
    .blendEnable = VK_TRUE,
    .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
    .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
    .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
    .colorWriteMask = 0xf,
};

static const VkGraphicsPipelineCreateInfo common = {
    .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
    .stageCount = 2,
    .pViewportState =
        &(const VkPipelineViewportStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
            .viewportCount = 1,
            .scissorCount = 1,
        },
    .pRasterizationState =
        &(const VkPipelineRasterizationStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .lineWidth = 1,
        },
    .pMultisampleState =
        &(const VkPipelineMultisampleStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
            .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT,
        },
    .pColorBlendState =
        &(const VkPipelineColorBlendStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
            .attachmentCount = 1,
            .pAttachments = &blend,
        },
    .pDynamicState =
        &(const VkPipelineDynamicStateCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
            .dynamicStateCount = 2,
            .pDynamicStates =
                (const VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR},
        },
};

/* Drawing waits for the swapchain's semaphore and for any copy of the frame before. A copy of this
 * frame waits for the drawing. */
static const VkSubpassDependency dependencies[] = {
    {
        .srcSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask =
            VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_COLOR_ATTACHMENT_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
    },
    {
        .dstSubpass = VK_SUBPASS_EXTERNAL,
        .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
        .dstStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
        .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT,
    },
};

static bool create_pass(struct gpu *gpu, struct draw_pipelines *pipelines)
{
    const VkAttachmentDescription attachment = {
        .format = pipelines->format,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
        .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
        .stencilStoreOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
        .finalLayout = pipelines->final_layout,
    };
    const VkSubpassDescription subpass = {
        .colorAttachmentCount = 1,
        .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
    };
    const VkRenderPassCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment,
        .subpassCount = 1,
        .pSubpasses = &subpass,
        .dependencyCount = 2,
        .pDependencies = dependencies,
    };
    VkRenderPass pass;
    VK_TRY(gpu, vkCreateRenderPass(gpu->device, &info, NULL, &pass));
    pipelines->pass = pass;
    return true;
}

static bool create_layout(struct gpu *gpu, struct draw_pipelines *pipelines,
                          VkDescriptorSetLayout texture)
{
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &texture,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges =
            &(VkPushConstantRange){DRAW_STAGES, 0, sizeof(draw_frame) + sizeof(draw_atoms)},
    };
    VkPipelineLayout layout;
    VK_TRY(gpu, vkCreatePipelineLayout(gpu->device, &info, NULL, &layout));
    pipelines->layout = layout;
    return true;
}

static bool create_pipeline(struct gpu *gpu, struct draw_pipelines *pipelines,
                            enum draw_pipeline which)
{
    const struct recipe *recipe = &recipes[which];
    const VkSpecializationInfo constants = {1, &(VkSpecializationMapEntry){0, 0, sizeof(VkBool32)},
                                            sizeof(VkBool32), &recipe->variant};
    VkPipelineShaderStageCreateInfo stages[2];
    for (int i = 0; i < 2; i++)
        stages[i] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT,
            .pName = "main",
            .pSpecializationInfo = &constants,
        };
    VkGraphicsPipelineCreateInfo info = common;
    info.pStages = stages;
    info.pVertexInputState = recipe->input;
    info.pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = recipe->topology,
    };
    info.layout = pipelines->layout;
    info.renderPass = pipelines->pass;
    const bool created = gpu_shader_create(gpu, recipe->vertex, &stages[0].module) &&
                         gpu_shader_create(gpu, recipe->fragment, &stages[1].module) &&
                         gpu_check(gpu,
                                   vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &info,
                                                             NULL, &pipelines->all[which]),
                                   "vkCreateGraphicsPipelines");
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(gpu->device, stages[i].module, NULL);
    return created;
}

bool draw_pipelines_init(struct gpu *gpu, struct draw_pipelines *pipelines,
                         const struct gpu_target *target, VkDescriptorSetLayout texture)
{
    pipelines->format = target->format;
    pipelines->final_layout = target->final_layout;
    if (!create_pass(gpu, pipelines) || !create_layout(gpu, pipelines, texture))
        return false;
    for (enum draw_pipeline which = 0; which < DRAW_PIPELINE_COUNT; which++)
        if (!create_pipeline(gpu, pipelines, which))
            return false;
    return true;
}

void draw_pipelines_finish(struct gpu *gpu, struct draw_pipelines *pipelines)
{
    if (gpu_is_hung(gpu))
        return;
    for (int i = 0; i < DRAW_PIPELINE_COUNT; i++)
        vkDestroyPipeline(gpu->device, pipelines->all[i], NULL);
    vkDestroyPipelineLayout(gpu->device, pipelines->layout, NULL);
    vkDestroyRenderPass(gpu->device, pipelines->pass, NULL);
    *pipelines = (struct draw_pipelines){0};
}
