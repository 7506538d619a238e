/* A command buffer and its fence: record, submit, wait, and again. */
#pragma once

#include "gpu/device.h"

struct gpu_job {
    VkCommandBuffer commands;
    VkFence fence;
    bool pending;
};

/* `job` starts zeroed. gpu_job_finish takes any state, and waits for pending work first. */
bool gpu_job_init(struct gpu *gpu, struct gpu_job *job);
void gpu_job_finish(struct gpu *gpu, struct gpu_job *job);

/* Waits for the job's last submission, then starts recording into job->commands. */
bool gpu_job_begin(struct gpu *gpu, struct gpu_job *job);
/* Either semaphore may be VK_NULL_HANDLE. `wait` holds back colour output only. */
bool gpu_job_submit(struct gpu *gpu, struct gpu_job *job, VkSemaphore wait, VkSemaphore signal);
/* Returns at once if nothing is pending. Never waits for ever. */
bool gpu_job_wait(struct gpu *gpu, struct gpu_job *job);

/* Makes the writes of the `from` stages visible to the `to` stages, and orders the two. */
void gpu_barrier(VkCommandBuffer commands, VkPipelineStageFlags from, VkPipelineStageFlags to);
