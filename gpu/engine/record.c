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

void record_dispatch(struct gpu_engine *engine, enum kernel kernel, unsigned set)
{
    const struct kernels *kernels = &engine->kernels;
    VkCommandBuffer buffer = commands(engine);
    /* Only the kernels that write sprites or counters must wait for those who read them. */
    const VkPipelineStageFlags readers =
        VK_PIPELINE_STAGE_VERTEX_INPUT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
        VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT;
    gpu_barrier(buffer,
                COMPUTE | (kernel == KERNEL_SHADE ? readers : 0) |
                    (engine->bound ? 0 : VK_PIPELINE_STAGE_TRANSFER_BIT),
                COMPUTE);
    if (engine->bound != kernels->pipelines[kernel]) {
        engine->bound = kernels->pipelines[kernel];
        vkCmdBindPipeline(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, engine->bound);
    }
    vkCmdBindDescriptorSets(buffer, VK_PIPELINE_BIND_POINT_COMPUTE, kernels->layout, 0, 1,
                            &kernels->sets[set], 0, NULL);
    vkCmdPushConstants(buffer, kernels->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof(engine->constants), &engine->constants);
    const uint32_t invocations = kernel == KERNEL_SCAN
                                     ? engine->constants.cell_stride / SCAN_CELLS_EACH
                                     : engine->constants.count;
    const uint32_t group_size = kernels_group_size(kernels, kernel);
    vkCmdDispatch(buffer, (invocations + group_size - 1) / group_size, 1, 1);
}

void record_step(struct gpu_engine *engine, step_law law, bool then_sort)
{
    engine_constants *constants = &engine->constants;
    const bool lists = engine->kernels.method == METHOD_NEIGHBOURS;
    constants->law = law;
    constants->sort_next = then_sort;
    record_dispatch(engine, KERNEL_STEP, engine->flip);
    engine->flip ^= 1;
    constants->age = lists && !then_sort ? constants->age + 1 : 0;
    if (!then_sort)
        return;

    record_dispatch(engine, KERNEL_SCAN, engine->flip);
    record_dispatch(engine, KERNEL_SORT, engine->flip);
    engine->flip ^= 1;
    constants->column = constants->stride - constants->column;
    if (lists)
        record_dispatch(engine, KERNEL_LIST, engine->flip);
    engine->schedule.sorts++;
}

void record_download(struct gpu_engine *engine, const struct gpu_buffer *from,
                     const struct gpu_buffer *to, VkDeviceSize offset, VkDeviceSize size)
{
    VkCommandBuffer buffer = commands(engine);
    if (to) {
        gpu_barrier(buffer, COMPUTE | VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT);
        vkCmdCopyBuffer(buffer, from->handle, to->handle, 1, &(VkBufferCopy){offset, 0, size});
    }
    gpu_barrier(buffer, to ? VK_PIPELINE_STAGE_TRANSFER_BIT : COMPUTE, VK_PIPELINE_STAGE_HOST_BIT);
}
