/* Records the engine's dispatches into jobs, with a barrier before each. */
#include "gpu/engine/state.h"

#define COMPUTE VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT

static VkCommandBuffer commands(const struct gpu_engine *engine)
{
    return engine->jobs[engine->job].commands;
}

bool record_begin(struct gpu_engine *engine)
{
    engine->job = (engine->job + 1) % JOB_COUNT;
    engine->bound = VK_NULL_HANDLE;
    return gpu_job_begin(engine->gpu, &engine->jobs[engine->job]);
}

bool record_submit(struct gpu_engine *engine)
{
    return gpu_job_submit(engine->gpu, &engine->jobs[engine->job], VK_NULL_HANDLE, VK_NULL_HANDLE);
}

bool record_wait(struct gpu_engine *engine)
{
    for (unsigned i = 1; i <= JOB_COUNT; i++)
        if (!gpu_job_wait(engine->gpu, &engine->jobs[(engine->job + i) % JOB_COUNT]))
            return false;
    return true;
}

/* Names only shaders' reads and writes: gpu_barrier, which names every kind of access, doubles the
 * time of a small step. */
static void wait_for_last_dispatch(VkCommandBuffer buffer)
{
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT,
    };
    vkCmdPipelineBarrier(buffer, COMPUTE, COMPUTE, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void record_dispatch(struct gpu_engine *engine, enum kernel kernel)
{
    const struct gpu_kernels *kernels = &engine->kernels;
    VkCommandBuffer buffer = commands(engine);
    /* The sprites that it overwrites may still be in use by a drawing or a copy. */
    if (kernel == KERNEL_SPRITES)
        gpu_barrier(buffer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, COMPUTE);
    else
        wait_for_last_dispatch(buffer);
    if (!engine->bound)
        vkCmdBindDescriptorSets(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, kernels->layout, 0, 1,
                                &kernels->sets[kernel == KERNEL_EXPORT ? SET_EXPORT : SET_SPRITES],
                                0, NULL);
    if (engine->bound != kernels->pipelines[kernel]) {
        engine->bound = kernels->pipelines[kernel];
        vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, engine->bound);
    }
    vkCmdPushConstants(buffer, kernels->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof(engine->constants), &engine->constants);
    vkCmdDispatch(buffer, kernels_group_count(kernels, kernel, &engine->constants), 1, 1);
}

void record_step(struct gpu_engine *engine, step_law law, bool then_sort)
{
    engine_constants *constants = &engine->constants;
    const bool lists = engine->kernels.method == METHOD_NEIGHBOURS;
    constants->law = law;
    constants->sort_next = then_sort;
    record_dispatch(engine, KERNEL_STEP);
    constants->position_offset = constants->stride - constants->position_offset;
    constants->age = lists && !then_sort ? constants->age + 1 : 0;
    if (!then_sort)
        return;

    record_dispatch(engine, KERNEL_SCAN);
    record_dispatch(engine, KERNEL_SORT);
    constants->position_offset = constants->stride - constants->position_offset;
    constants->velocity_offset = constants->stride - constants->velocity_offset;
    if (lists)
        record_dispatch(engine, KERNEL_LIST);
    engine->schedule.sorts++;
}

void record_download(struct gpu_engine *engine, const struct gpu_buffer *from,
                     const struct gpu_buffer *to, VkDeviceSize offset, VkDeviceSize size)
{
    VkCommandBuffer buffer = commands(engine);
    if (to) {
        gpu_barrier(buffer, COMPUTE | VK_PIPELINE_STAGE_TRANSFER_BIT,
                    VK_PIPELINE_STAGE_TRANSFER_BIT);
        vkCmdCopyBuffer(buffer, from->handle, to->handle, 1, &(VkBufferCopy){offset, 0, size});
        gpu_barrier(buffer, VK_PIPELINE_STAGE_TRANSFER_BIT, COMPUTE | VK_PIPELINE_STAGE_HOST_BIT);
    } else {
        gpu_barrier(buffer, COMPUTE, VK_PIPELINE_STAGE_HOST_BIT);
    }
}
