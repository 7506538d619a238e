/* The GPU engine's own state, shared by its files. */
#pragma once

#include "app/physics/backend.h"
#include "gpu/engine/kernels.h"
#include "gpu/engine/schedule.h"
#include "gpu/job.h"

/* The CPU records one job while the GPU runs the ones before it. */
enum { JOB_COUNT = 3 };

struct gpu_engine {
    struct engine base;
    struct gpu *gpu;
    struct gpu_kernels kernels;
    struct gpu_buffer buffers[BUFFER_BINDINGS];    /* in the order of their bindings */
    struct gpu_buffer counters_copy, sprites_copy; /* where the CPU cannot map the originals */
    struct gpu_job jobs[JOB_COUNT];
    unsigned job;     /* the one being recorded, or submitted last */
    VkPipeline bound; /* in that job */
    engine_constants constants;
    struct schedule schedule;
    engine_counters counted; /* as last read */
};

/* record.c. All but record_begin and record_wait need a job that has been begun. */
bool record_begin(struct gpu_engine *engine);
bool record_submit(struct gpu_engine *engine);
bool record_wait(struct gpu_engine *engine);
void record_dispatch(struct gpu_engine *engine, enum kernel kernel);
void record_step(struct gpu_engine *engine, step_law law, bool then_sort);
/* Makes `size` bytes at `offset` of `from` readable by the host, at the start of `to`. With no
 * `to`, `from` is itself mapped and only needs a barrier. */
void record_download(struct gpu_engine *engine, const struct gpu_buffer *from,
                     const struct gpu_buffer *to, VkDeviceSize offset, VkDeviceSize size);

/* transfer.c: atoms in, and atoms and counters out. */
bool transfer_create_buffers(struct gpu_engine *engine);
bool transfer_upload(struct gpu_engine *engine, const struct system *system);
/* The first records a download of the counters; the second reads them once that job has ended. */
void transfer_fetch_counters(struct gpu_engine *engine);
engine_counters transfer_counters(const struct gpu_engine *engine);
bool transfer_read_atoms(struct engine *base, struct atom *atoms);
bool transfer_read_sprites(struct engine *base, uint32_t first, uint32_t count, sprite *sprites);
