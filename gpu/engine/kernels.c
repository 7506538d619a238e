#include "gpu/engine/kernels.h"

#include <string.h>

_Static_assert(METHOD_NEIGHBOURS == SEARCH_LISTS && METHOD_CELLS == SEARCH_CELLS &&
                   METHOD_TILED == SEARCH_TILED && METHOD_ALL_PAIRS == SEARCH_ALL,
               "C and GLSL must number the methods alike");
_Static_assert(sizeof(matter_law) == sizeof(uint32_t) * (CONSTANT_COUNT - CONSTANT_MATTER),
               "each field of matter_law is a specialisation constant");

enum { BINDING_COUNT = BUFFER_BINDINGS + TEXEL_BINDINGS };

static const uint32_t step_code[] =
#include "shaders/engine/step.comp.inc"
    ;
static const uint32_t scan_code[] =
#include "shaders/engine/scan.comp.inc"
    ;
static const uint32_t sort_code[] =
#include "shaders/engine/sort.comp.inc"
    ;
static const uint32_t list_code[] =
#include "shaders/engine/list.comp.inc"
    ;
static const uint32_t measure_code[] =
#include "shaders/engine/measure.comp.inc"
    ;
static const uint32_t sprites_code[] =
#include "shaders/engine/sprites.comp.inc"
    ;
static const uint32_t export_code[] =
#include "shaders/engine/export.comp.inc"
    ;

static const struct gpu_code codes[KERNEL_COUNT] = {
    GPU_CODE(step_code),    GPU_CODE(scan_code),    GPU_CODE(sort_code),   GPU_CODE(list_code),
    GPU_CODE(measure_code), GPU_CODE(sprites_code), GPU_CODE(export_code),
};

const char *const kernel_names[KERNEL_COUNT] = {"step",    "scan",    "sort",  "list",
                                                "measure", "sprites", "export"};

bool kernel_serves(enum kernel kernel, enum method method)
{
    if (kernel == KERNEL_LIST)
        return method == METHOD_NEIGHBOURS;
    return method_sorts(method) || (kernel != KERNEL_SCAN && kernel != KERNEL_SORT);
}

static VkDescriptorType binding_type(uint32_t binding)
{
    if (binding >= BUFFER_BINDINGS)
        return VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    return binding == BINDING_FINGERS ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                      : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
}

static bool create_layouts(struct gpu *gpu, struct gpu_kernels *kernels)
{
    VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
    for (uint32_t i = 0; i < BINDING_COUNT; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){i, binding_type(i), 1,
                                                     VK_SHADER_STAGE_COMPUTE_BIT, NULL};
    const VkDescriptorSetLayoutCreateInfo set_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = BINDING_COUNT,
        .pBindings = bindings,
    };
    VkDescriptorSetLayout set_layout;
    VK_TRY(gpu, vkCreateDescriptorSetLayout(gpu->device, &set_info, NULL, &set_layout));
    kernels->set_layout = set_layout;

    const VkPushConstantRange constants = {VK_SHADER_STAGE_COMPUTE_BIT, 0,
                                           sizeof(engine_constants)};
    const VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &set_layout,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &constants,
    };
    VkPipelineLayout layout;
    VK_TRY(gpu, vkCreatePipelineLayout(gpu->device, &info, NULL, &layout));
    kernels->layout = layout;
    return true;
}

static bool allocate_sets(struct gpu *gpu, struct gpu_kernels *kernels)
{
    const VkDescriptorPoolSize sizes[] = {
        {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, SET_COUNT * STORAGE_BINDINGS},
        {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, SET_COUNT},
        {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, SET_COUNT * TEXEL_BINDINGS},
    };
    const VkDescriptorPoolCreateInfo pool_info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
        .maxSets = SET_COUNT,
        .poolSizeCount = 3,
        .pPoolSizes = sizes,
    };
    VkDescriptorPool pool;
    VK_TRY(gpu, vkCreateDescriptorPool(gpu->device, &pool_info, NULL, &pool));
    kernels->pool = pool;
    const VkDescriptorSetAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pool,
        .descriptorSetCount = 1,
        .pSetLayouts = &kernels->set_layout,
    };
    for (int i = 0; i < SET_COUNT; i++)
        VK_TRY(gpu, vkAllocateDescriptorSets(gpu->device, &info, &kernels->sets[i]));
    return true;
}

bool kernels_init(struct gpu *gpu, struct gpu_kernels *kernels, const struct engine_setup *setup,
                  struct tuning tuning)
{
    kernels->method = setup->method;
    kernels->matter = model_law(setup->system->model);
    kernels->tuning = tuning;
    return create_layouts(gpu, kernels) && allocate_sets(gpu, kernels);
}

void kernels_finish(struct gpu *gpu, struct gpu_kernels *kernels)
{
    if (gpu_is_hung(gpu))
        return;
    for (int i = 0; i < KERNEL_COUNT; i++)
        vkDestroyPipeline(gpu->device, kernels->pipelines[i], NULL);
    for (int i = 0; i < TEXEL_BINDINGS; i++)
        vkDestroyBufferView(gpu->device, kernels->views[i], NULL);
    vkDestroyDescriptorPool(gpu->device, kernels->pool, NULL);
    vkDestroyPipelineLayout(gpu->device, kernels->layout, NULL);
    vkDestroyDescriptorSetLayout(gpu->device, kernels->set_layout, NULL);
}

static uint32_t group_size(const struct gpu_kernels *kernels, enum kernel kernel)
{
    return kernel == KERNEL_SCAN ? SCAN_GROUP_SIZE : kernels->tuning.group_size;
}

static uint32_t slices(const struct gpu_kernels *kernels, enum kernel kernel)
{
    return kernel == KERNEL_STEP && kernels->method != METHOD_TILED ? kernels->tuning.slices : 1;
}

static uint32_t run_width(const struct gpu_kernels *kernels, enum kernel kernel)
{
    if (kernel == KERNEL_LIST)
        return kernels->tuning.run_width;
    const bool main_loop = kernel == KERNEL_STEP && kernels->method != METHOD_NEIGHBOURS;
    return main_loop || !kernels->tuning.few_registers ? 4 : 1;
}

uint32_t kernels_group_count(const struct gpu_kernels *kernels, enum kernel kernel,
                             const engine_constants *constants)
{
    if (kernel == KERNEL_SCAN)
        return constants->cell_stride / CHUNK_CELLS;
    const uint32_t atoms = group_size(kernels, kernel) / slices(kernels, kernel);
    return (constants->count + atoms - 1) / atoms;
}

bool kernels_replace(struct gpu *gpu, struct gpu_kernels *kernels, enum kernel kernel,
                     struct gpu_code code)
{
    vkDestroyPipeline(gpu->device, kernels->pipelines[kernel], NULL);
    kernels->pipelines[kernel] = VK_NULL_HANDLE;
    uint32_t values[CONSTANT_COUNT] = {
        [CONSTANT_GROUP_SIZE] = group_size(kernels, kernel),
        [CONSTANT_SLICES] = slices(kernels, kernel),
        [CONSTANT_SEARCH] = kernels->method,
        [CONSTANT_RUN_WIDTH] = run_width(kernels, kernel),
        [CONSTANT_FOUR_AT_ONCE] = kernel == KERNEL_STEP || !kernels->tuning.few_registers,
        [CONSTANT_FETCH_EARLY] = kernels->tuning.fetch_early,
        [CONSTANT_TEXEL_READS] = kernels->tuning.texel_reads,
    };
    memcpy(&values[CONSTANT_MATTER], &kernels->matter, sizeof kernels->matter);
    VkSpecializationMapEntry entries[CONSTANT_COUNT];
    for (uint32_t i = 0; i < CONSTANT_COUNT; i++)
        entries[i] = (VkSpecializationMapEntry){i, i * 4, 4};
    const VkSpecializationInfo constants = {CONSTANT_COUNT, entries, sizeof(values), values};
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
        .stage.stage = VK_SHADER_STAGE_COMPUTE_BIT,
        .stage.pName = "main",
        .stage.pSpecializationInfo = &constants,
        .layout = kernels->layout,
    };
    if (!gpu_shader_create(gpu, code, &info.stage.module))
        return false;
    const VkResult result = vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL,
                                                     &kernels->pipelines[kernel]);
    vkDestroyShaderModule(gpu->device, info.stage.module, NULL);
    return gpu_check(gpu, result, "vkCreateComputePipelines");
}

bool kernels_compile(struct gpu *gpu, struct gpu_kernels *kernels, enum kernel kernel)
{
    return kernels->pipelines[kernel] || kernels_replace(gpu, kernels, kernel, codes[kernel]);
}

static void write_binding(struct gpu *gpu, VkDescriptorSet set, uint32_t binding, VkBuffer buffer,
                          VkBufferView view)
{
    const VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstSet = set,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = binding_type(binding),
        .pBufferInfo = &(VkDescriptorBufferInfo){buffer, 0, VK_WHOLE_SIZE},
        .pTexelBufferView = &view,
    };
    vkUpdateDescriptorSets(gpu->device, 1, &write, 0, NULL);
}

bool kernels_attach(struct gpu *gpu, struct gpu_kernels *kernels,
                    const struct gpu_buffer buffers[BUFFER_BINDINGS])
{
    for (int i = 0; i < TEXEL_BINDINGS; i++) {
        /* A view must be bound even if it is never read; one texel is within any limit. */
        const VkBufferViewCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
            .buffer = buffers[i].handle,
            .format = VK_FORMAT_R32G32_UINT,
            .range = kernels->tuning.texel_reads ? buffers[i].size : 8,
        };
        VkBufferView view;
        VK_TRY(gpu, vkCreateBufferView(gpu->device, &info, NULL, &view));
        kernels->views[i] = view;
    }
    for (int set = 0; set < SET_COUNT; set++) {
        for (uint32_t i = 0; i < BUFFER_BINDINGS; i++)
            write_binding(gpu, kernels->sets[set], i, buffers[i].handle, VK_NULL_HANDLE);
        for (uint32_t i = 0; i < TEXEL_BINDINGS; i++)
            write_binding(gpu, kernels->sets[set], BUFFER_BINDINGS + i, VK_NULL_HANDLE,
                          kernels->views[i]);
    }
    return true;
}

void kernels_attach_export(struct gpu *gpu, const struct gpu_kernels *kernels,
                           const struct gpu_buffer *output)
{
    write_binding(gpu, kernels->sets[SET_EXPORT], BINDING_OUTPUT, output->handle, VK_NULL_HANDLE);
}
