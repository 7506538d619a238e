#include "gpu/job.h"

/* A job that takes longer means a hung GPU. A software device gets more, as it shares its cores
 * with whatever else runs. */
#define WAIT_NS 3000000000U
#define SOFTWARE_WAIT_NS 60000000000U

bool gpu_job_init(struct gpu *gpu, struct gpu_job *job)
{
    const VkCommandBufferAllocateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = gpu->command_pool,
        .commandBufferCount = 1,
    };
    VK_TRY(gpu, vkAllocateCommandBuffers(gpu->device, &info, &job->commands));
    const VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkFence fence;
    VK_TRY(gpu, vkCreateFence(gpu->device, &fence_info, NULL, &fence));
    job->fence = fence;
    return true;
}

void gpu_job_finish(struct gpu *gpu, struct gpu_job *job)
{
    gpu_job_wait(gpu, job);
    if (gpu_is_hung(gpu))
        return;
    if (job->commands)
        vkFreeCommandBuffers(gpu->device, gpu->command_pool, 1, &job->commands);
    vkDestroyFence(gpu->device, job->fence, NULL);
    *job = (struct gpu_job){0};
}

bool gpu_job_begin(struct gpu *gpu, struct gpu_job *job)
{
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    if (!gpu_job_wait(gpu, job))
        return false;
    VK_TRY(gpu, vkBeginCommandBuffer(job->commands, &info));
    return true;
}

bool gpu_job_submit(struct gpu *gpu, struct gpu_job *job, VkSemaphore wait, VkSemaphore signal)
{
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .waitSemaphoreCount = wait ? 1 : 0,
        .pWaitSemaphores = &wait,
        .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT},
        .commandBufferCount = 1,
        .pCommandBuffers = &job->commands,
        .signalSemaphoreCount = signal ? 1 : 0,
        .pSignalSemaphores = &signal,
    };
    VK_TRY(gpu, vkEndCommandBuffer(job->commands));
    VK_TRY(gpu, vkResetFences(gpu->device, 1, &job->fence));
    VK_TRY(gpu, vkQueueSubmit(gpu->queue, 1, &info, job->fence));
    job->pending = true;
    return true;
}

bool gpu_job_wait(struct gpu *gpu, struct gpu_job *job)
{
    if (gpu_is_hung(gpu))
        return false;
    if (!job->pending)
        return true;
    const uint64_t timeout = gpu_is_software(gpu) ? SOFTWARE_WAIT_NS : WAIT_NS;
    VK_TRY(gpu, vkWaitForFences(gpu->device, 1, &job->fence, VK_TRUE, timeout));
    job->pending = false;
    return true;
}

void gpu_barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to)
{
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
        .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
    };
    vkCmdPipelineBarrier(commands, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
}
