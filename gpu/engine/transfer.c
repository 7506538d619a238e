/* Makes the engine's buffers, and moves atoms, sprites and counters between them and the host. */
#include <glib.h>

#include "gpu/engine/grid.h"
#include "gpu/engine/state.h"

#define STORAGE                                                              \
    (VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT | \
     VK_BUFFER_USAGE_TRANSFER_DST_BIT)

/* In words; matches the macros of state.glsl. */
static VkDeviceSize chunk_totals_start(const engine_constants *grid)
{
    return 3 * (VkDeviceSize)grid->stride + 3 * (VkDeviceSize)grid->cell_stride;
}

static bool add_buffer(struct gpu_engine *engine, struct gpu_buffer *buffer, VkDeviceSize size,
                       VkBufferUsageFlags usage, enum gpu_memory kind)
{
    engine->base.memory_bytes += size;
    return gpu_buffer_init(engine->gpu, buffer, size, usage, kind);
}

bool transfer_create_buffers(struct gpu_engine *engine)
{
    const engine_constants *grid = &engine->constants;
    const VkDeviceSize column = 8 * (VkDeviceSize)grid->stride;
    const VkDeviceSize sizes[STORAGE_BINDINGS] = {
        [BINDING_POSITIONS] = 2 * column,
        [BINDING_VELOCITIES] = 2 * column,
        [BINDING_LISTS] =
            (engine->kernels.method == METHOD_NEIGHBOURS ? 1 + LIST_BLOCKS : 1) * column,
        [BINDING_INDICES] =
            4 * (chunk_totals_start(grid) + grid->cell_stride / CHUNK_CELLS * CHUNK_TOTAL_SPACING),
        [BINDING_CONTROL] = sizeof(engine_control),
        [BINDING_OUTPUT] = sizeof(sprite) * grid->count,
    };
    for (int i = 0; i < STORAGE_BINDINGS; i++) {
        const VkBufferUsageFlags usage =
            STORAGE | (i == BINDING_OUTPUT ? VK_BUFFER_USAGE_VERTEX_BUFFER_BIT
                                           : VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT);
        if (!add_buffer(engine, &engine->buffers[i], sizes[i], usage, GPU_MEMORY_DEVICE))
            return false;
    }
    if (!add_buffer(engine, &engine->buffers[BINDING_FINGERS], sizeof(finger_law) * MAX_FINGERS,
                    VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT, GPU_MEMORY_UPLOAD))
        return false;
    if (!engine->buffers[BINDING_CONTROL].mapped &&
        !add_buffer(engine, &engine->counters_copy, sizeof(engine_counters), STORAGE,
                    GPU_MEMORY_DOWNLOAD))
        return false;
    return kernels_attach(engine->gpu, &engine->kernels, engine->buffers);
}

/* Positions, then velocities, then identities. */
static void stage_atoms(const engine_constants *grid, const struct system *system, uint32_t *words)
{
    float *velocities = (float *)(words + 2 * (size_t)system->count);
    uint32_t *identities = words + 4 * (size_t)system->count;
    for (size_t i = 0; i < system->count; i++) {
        grid_encode(grid, system->box, &system->atoms[i], &words[2 * i]);
        if (system->model->kinds > 1)
            words[2 * i] = (words[2 * i] & ~KIND_BIT) | system->atoms[i].kind;
        velocities[2 * i] = system->atoms[i].vx;
        velocities[2 * i + 1] = system->atoms[i].vy;
        identities[i] = (uint32_t)i;
    }
}

static void record_upload(struct gpu_engine *engine, const struct gpu_buffer *staging)
{
    VkCommandBuffer commands = engine->jobs[engine->job].commands;
    const struct gpu_buffer *buffers = engine->buffers;
    const engine_constants *grid = &engine->constants;
    const VkDeviceSize column = 8 * (VkDeviceSize)grid->count;
    for (int i = 0; i < STORAGE_BINDINGS; i++)
        vkCmdFillBuffer(commands, buffers[i].handle, 0, VK_WHOLE_SIZE, 0);
    gpu_barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT);
    vkCmdCopyBuffer(commands, staging->handle, buffers[BINDING_POSITIONS].handle, 1,
                    &(VkBufferCopy){0, 0, column});
    vkCmdCopyBuffer(commands, staging->handle, buffers[BINDING_VELOCITIES].handle, 1,
                    &(VkBufferCopy){column, 0, column});
    vkCmdCopyBuffer(commands, staging->handle, buffers[BINDING_INDICES].handle, 1,
                    &(VkBufferCopy){2 * column, 0, column / 2});

    /* The first sort is made by a step that takes no time, so the step counter starts one short. A
     * sort corrects the chunks' totals from the atoms' anchors, and those are all zero, so the
     * first chunk's total starts as every atom. */
    uint32_t first_step = (uint32_t)engine->base.stats.step;
    const bool sorted = method_sorts(engine->kernels.method);
    vkCmdFillBuffer(commands, buffers[BINDING_INDICES].handle, 4 * chunk_totals_start(grid), 4,
                    grid->count);
    vkCmdFillBuffer(commands, buffers[BINDING_CONTROL].handle, offsetof(engine_counters, step), 4,
                    first_step - sorted);
    gpu_barrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT);
    if (sorted)
        record_step(engine, (step_law){.decay = 1, .speed_limit = 1e6f}, true);
}

bool transfer_upload(struct gpu_engine *engine, const struct system *system)
{
    struct gpu_buffer staging = {0};
    bool done = gpu_buffer_init(engine->gpu, &staging, 20 * (VkDeviceSize)system->count, STORAGE,
                                GPU_MEMORY_UPLOAD) &&
                record_begin(engine);
    if (done) {
        stage_atoms(&engine->constants, system, staging.mapped);
        record_upload(engine, &staging);
        done = record_submit(engine) && record_wait(engine);
    }
    gpu_buffer_finish(engine->gpu, &staging);
    return done;
}

void transfer_fetch_counters(struct gpu_engine *engine)
{
    const struct gpu_buffer *control = &engine->buffers[BINDING_CONTROL];
    record_download(engine, control, control->mapped ? NULL : &engine->counters_copy, 0,
                    sizeof(engine_counters));
}

engine_counters transfer_counters(const struct gpu_engine *engine)
{
    const engine_counters *mapped = engine->buffers[BINDING_CONTROL].mapped;
    return mapped ? *mapped : *(const engine_counters *)engine->counters_copy.mapped;
}

static bool export_atoms(struct gpu_engine *engine, struct gpu_buffer *staging)
{
    if (!kernels_compile(engine->gpu, &engine->kernels, KERNEL_EXPORT) ||
        !gpu_buffer_init(engine->gpu, staging, sizeof(exported_atom) * engine->base.count, STORAGE,
                         GPU_MEMORY_DOWNLOAD) ||
        !record_begin(engine))
        return false;
    kernels_attach_export(engine->gpu, &engine->kernels, staging);
    record_dispatch(engine, KERNEL_EXPORT);
    record_download(engine, staging, NULL, 0, 0);
    return record_submit(engine) && record_wait(engine);
}

bool transfer_read_atoms(struct engine *base, struct atom *atoms)
{
    struct gpu_engine *engine = (struct gpu_engine *)base;
    struct gpu_buffer staging = {0};
    const bool done = export_atoms(engine, &staging);
    const exported_atom *exported = staging.mapped;
    for (uint32_t i = 0; done && i < base->count; i++) {
        const exported_atom atom = exported[i];
        struct atom *to = &atoms[atom.identity % base->count];
        grid_decode(&engine->constants, base->box, &atom, to);
        to->kind = base->model->kinds > 1 ? atom.x & KIND_BIT : 0;
    }
    gpu_buffer_finish(engine->gpu, &staging);
    return done;
}

static bool copy_sprites(struct gpu_engine *engine, VkDeviceSize offset, VkDeviceSize size)
{
    struct gpu_buffer *copy = &engine->sprites_copy;
    if (copy->size < size) {
        engine->base.memory_bytes -= copy->size;
        gpu_buffer_finish(engine->gpu, copy);
        if (!add_buffer(engine, copy, size, STORAGE, GPU_MEMORY_DOWNLOAD))
            return false;
    }
    if (!record_begin(engine))
        return false;
    record_download(engine, &engine->buffers[BINDING_OUTPUT], copy, offset, size);
    return record_submit(engine) && record_wait(engine);
}

bool transfer_read_sprites(struct engine *base, uint32_t first, uint32_t count, sprite *sprites)
{
    struct gpu_engine *engine = (struct gpu_engine *)base;
    const sprite *mapped = engine->buffers[BINDING_OUTPUT].mapped;
    if (!mapped && !copy_sprites(engine, sizeof(sprite) * first, sizeof(sprite) * count))
        return false;
    memcpy(sprites, mapped ? mapped + first : engine->sprites_copy.mapped, sizeof(sprite) * count);
    return true;
}
