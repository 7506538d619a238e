/* lavapipe allows more than a Raspberry Pi's V3DV, so this watches what the program asks for. It
 * also makes lavapipe pose as other GPUs, to run the kernels as they are specialised for those. */
#include <glib.h>

#include "app/loop/loop.h"
#include "app/physics/start.h"
#include "app/settings/settings.h"
#include "gpu/engine.h"
#include "gpu/offscreen.h"
#include "shaders/engine/layout.h"
#include "tests/support/engines.h"
#include "tests/support/wrap.h"

enum { MAX_STORAGE_BUFFERS = 8, MAX_PUSH_BYTES = 128, MAX_GROUP_SIZE = 256 };
enum { MAX_GROUPS = 65535, MAX_SHARED_BYTES = 16384 };

static enum { AS_ITSELF, AS_RASPBERRY_PI, AS_DISCRETE } pose;
static unsigned shaders, dispatches, fills;

/* From the SPIR-V specification. */
enum { OP_CAPABILITY = 17, OP_INT = 21, OP_FLOAT = 22, OP_VECTOR = 23, OP_ARRAY = 28 };
enum { OP_POINTER = 32, OP_CONSTANT = 43, OP_VARIABLE = 59, STORAGE_WORKGROUP = 4 };
enum { CAPABILITY_SHADER = 1, CAPABILITY_SAMPLED_BUFFER = 46, CAPABILITY_IMAGE_QUERY = 50 };

/* An array whose length is specialised counts as having an element for each invocation. */
static uint32_t check_instruction(const uint32_t *word, uint32_t *bytes, uint32_t *values)
{
    switch (word[0] & 0xffff) {
    case OP_CAPABILITY:
        assert_true(word[1] == CAPABILITY_SHADER || word[1] == CAPABILITY_SAMPLED_BUFFER ||
                    word[1] == CAPABILITY_IMAGE_QUERY);
        return 0;
    case OP_INT:
    case OP_FLOAT:
        assert_int_equal(word[2], 32);
        bytes[word[1]] = 4;
        return 0;
    case OP_VECTOR:
        bytes[word[1]] = bytes[word[2]] * word[3];
        return 0;
    case OP_ARRAY:
        bytes[word[1]] = bytes[word[2]] * (values[word[3]] ? values[word[3]] : MAX_GROUP_SIZE);
        return 0;
    case OP_POINTER:
        bytes[word[1]] = bytes[word[3]];
        return 0;
    case OP_CONSTANT:
        values[word[2]] = word[3];
        return 0;
    case OP_VARIABLE:
        assert_true(word[3] != STORAGE_WORKGROUP || bytes[word[1]] > 0);
        return word[3] == STORAGE_WORKGROUP ? bytes[word[1]] : 0;
    default:
        return 0;
    }
}

#define ALLOCATOR const VkAllocationCallbacks *allocator

WRAP(VkResult, vkCreateShaderModule,
     (VkDevice device, const VkShaderModuleCreateInfo *info, ALLOCATOR, VkShaderModule *module))
{
    g_autofree uint32_t *bytes = g_new0(uint32_t, info->pCode[3]);
    g_autofree uint32_t *values = g_new0(uint32_t, info->pCode[3]);
    uint32_t shared = 0;
    for (size_t at = 5; at < info->codeSize / 4; at += info->pCode[at] >> 16)
        shared += check_instruction(&info->pCode[at], bytes, values);
    assert_in_range(shared, 0, MAX_SHARED_BYTES);
    shaders++;
    return REAL_CALL(vkCreateShaderModule)(device, info, allocator, module);
}

WRAP(VkResult, vkCreateDescriptorSetLayout,
     (VkDevice device, const VkDescriptorSetLayoutCreateInfo *info, ALLOCATOR,
      VkDescriptorSetLayout *layout))
{
    uint32_t buffers = 0;
    for (uint32_t i = 0; i < info->bindingCount; i++)
        if (info->pBindings[i].descriptorType == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER)
            buffers += info->pBindings[i].descriptorCount;
    assert_in_range(buffers, 0, MAX_STORAGE_BUFFERS);
    return REAL_CALL(vkCreateDescriptorSetLayout)(device, info, allocator, layout);
}

WRAP(VkResult, vkCreatePipelineLayout,
     (VkDevice device, const VkPipelineLayoutCreateInfo *info, ALLOCATOR, VkPipelineLayout *layout))
{
    assert_in_range(info->setLayoutCount, 0, 1);
    for (uint32_t i = 0; i < info->pushConstantRangeCount; i++)
        assert_in_range(info->pPushConstantRanges[i].offset + info->pPushConstantRanges[i].size, 0,
                        MAX_PUSH_BYTES);
    return REAL_CALL(vkCreatePipelineLayout)(device, info, allocator, layout);
}

WRAP(VkResult, vkCreateComputePipelines,
     (VkDevice device, VkPipelineCache cache, uint32_t count,
      const VkComputePipelineCreateInfo *info, ALLOCATOR, VkPipeline *pipeline))
{
    const uint32_t *constants = info->stage.pSpecializationInfo->pData;
    assert_in_range(constants[CONSTANT_GROUP_SIZE], 1, MAX_GROUP_SIZE);
    return REAL_CALL(vkCreateComputePipelines)(device, cache, count, info, allocator, pipeline);
}

WRAP(VkResult, vkCreateDevice,
     (VkPhysicalDevice physical, const VkDeviceCreateInfo *info, ALLOCATOR, VkDevice *device))
{
    const VkPhysicalDeviceFeatures allowed = {.largePoints = info->pEnabledFeatures->largePoints};
    assert_memory_equal(info->pEnabledFeatures, &allowed, sizeof(allowed));
    assert_null(info->pNext);
    assert_int_equal(info->enabledExtensionCount, 0);
    return REAL_CALL(vkCreateDevice)(physical, info, allocator, device);
}

WRAP(void, vkCmdDispatch, (VkCommandBuffer commands, uint32_t x, uint32_t y, uint32_t z))
{
    assert_in_range(x, 1, MAX_GROUPS);
    dispatches++;
    REAL_CALL(vkCmdDispatch)(commands, x, y, z);
}

WRAP(void, vkCmdDispatchIndirect, (VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset))
{
    fail_msg("an indirect dispatch is a CPU job on V3DV");
    REAL_CALL(vkCmdDispatchIndirect)(commands, buffer, offset);
}

WRAP(void, vkCmdFillBuffer,
     (VkCommandBuffer commands, VkBuffer buffer, VkDeviceSize offset, VkDeviceSize size,
      uint32_t data))
{
    fills++;
    REAL_CALL(vkCmdFillBuffer)(commands, buffer, offset, size, data);
}

WRAP(void, vkGetPhysicalDeviceProperties,
     (VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties))
{
    REAL_CALL(vkGetPhysicalDeviceProperties)(physical, properties);
    if (pose == AS_RASPBERRY_PI)
        properties->vendorID = 0x14e4;
    if (pose != AS_ITSELF)
        properties->deviceType = pose == AS_DISCRETE ? VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU
                                                     : VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU;
}

/* Whatever it poses as, lavapipe needs a software device's patience. */
WRAP(VkResult, vkWaitForFences,
     (VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all, uint64_t timeout))
{
    return REAL_CALL(vkWaitForFences)(device, count, fences, all, 100 * timeout);
}

static void the_exhibit_fits_v3dv(void **state)
{
    (void)state;
    pose = AS_ITSELF;
    struct settings settings;
    settings_defaults(&settings);
    assert_true(settings_set(&settings, "simulation.engine=gpu"));
    assert_true(settings_set(&settings, "simulation.atoms=1000"));
    struct gpu *gpu = gpu_create(NULL);
    assert_non_null(gpu);
    struct gpu_offscreen *offscreen = gpu_offscreen_create(gpu, 800, 480);
    struct loop *loop =
        loop_create(&(struct loop_options){&settings, gpu, 800, 480, .virtual_pace = true});
    assert_true(loop && offscreen);
    for (int frame = 1; frame <= 3; frame++)
        assert_int_equal(loop_frame(loop, frame * SECONDS(0.02), gpu_offscreen_target(offscreen)),
                         FAULT_NONE);
    assert_true(shaders > 6); /* the engine's and the picture's */
    loop_destroy(loop);
    gpu_offscreen_destroy(offscreen);
    gpu_destroy(gpu);
}

static void steps_need_few_dispatches_and_no_fills(void **state)
{
    (void)state;
    pose = AS_ITSELF; /* scheduled as a Raspberry Pi is, and quicker to run */
    struct gpu *gpu = gpu_create(NULL);
    assert_non_null(gpu);
    struct system system = test_lattice(173, 112, 0.873, 2);
    struct engine *engine = gpu_engine_create(gpu, &(struct engine_setup){&system, .dt = 0.005});
    assert_non_null(engine);
    test_run(engine, test_langevin(1), 100);
    dispatches = fills = 0;
    for (int frame = 0; frame < 12; frame++)
        test_run(engine, test_langevin(1), 16);
    assert_between(dispatches / (12 * 16.0), 1, 1.5); /* each frame's measurement included */
    assert_int_equal(fills, 0);
    assert_between((double)engine_memory_bytes(engine) / system.count, 1, 200);
    engine_destroy(engine);
    system_finish(&system);
    gpu_destroy(gpu);
}

static void kernels_specialised_for_other_gpus_miss_no_pair(void **state)
{
    (void)state;
    for (pose = AS_RASPBERRY_PI; pose <= AS_DISCRETE; pose++) {
        struct gpu *gpu = gpu_create(NULL);
        assert_non_null(gpu);
        struct system system = test_lattice(21, 18, 0.873, 0.1);
        struct engine *engine = gpu_engine_create(gpu, &(struct engine_setup){&system, .dt = 0.01});
        assert_non_null(engine);
        for (uint32_t i = 0; i < 16; i++) {
            test_run(engine, (struct drive){.temperature = i < 2 ? 0.1 : 3, .friction = 20}, 3 + i);
            assert_matches_reference(engine, &system);
        }
        engine_destroy(engine);
        system_finish(&system);
        gpu_destroy(gpu);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_exhibit_fits_v3dv),
        cmocka_unit_test(steps_need_few_dispatches_and_no_fills),
        cmocka_unit_test(kernels_specialised_for_other_gpus_miss_no_pair),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
