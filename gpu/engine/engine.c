#include "gpu/engine.h"

#include <glib.h>
#include <math.h>

#include "app/base/log.h"
#include "gpu/engine/grid.h"
#include "gpu/engine/state.h"

/* The first job is short, so that the GPU starts soon; later ones double. */
#define FIRST_JOB_STEPS 16
#define MAX_JOB_STEPS 256
/* Pairs in one job: about a second on the slowest board, well within the timeout of gpu_job_wait.
 * */
#define MAX_JOB_PAIRS 3e8
#define LISTED_PAIRS 30.0 /* for each atom, roughly */

static uint32_t longest_job(const struct gpu_engine *engine)
{
    const double count = engine->base.count;
    const double pairs = count * (method_sorts(engine->kernels.method) ? LISTED_PAIRS : count);
    return (uint32_t)CLAMP(MAX_JOB_PAIRS / pairs, 1, MAX_JOB_STEPS);
}

/* Steps from one sort to the next. */
static uint32_t sort_period(struct gpu_engine *engine, const struct batch *batch)
{
    if (engine->kernels.method == METHOD_NEIGHBOURS)
        return schedule_period(&engine->schedule, engine->constants.half_skin, batch->law.dt,
                               batch->hottest, engine->base.count);
    return engine->kernels.method == METHOD_CELLS ? 1 : UINT32_MAX;
}

static bool begin(struct engine *base, const struct batch *batch)
{
    struct gpu_engine *engine = (struct gpu_engine *)base;
    memcpy(engine->buffers[BINDING_FINGERS].mapped, batch->fingers, sizeof(batch->fingers));
    engine->constants.sprite_smoothing = batch->sprite_smoothing;
    const uint32_t period = sort_period(engine, batch);
    const uint32_t longest = longest_job(engine);

    if (!record_begin(engine))
        return false;
    uint32_t job_end = MIN(FIRST_JOB_STEPS, longest);
    for (uint32_t step = 0; step < batch->steps; step++) {
        if (step == job_end) {
            if (!record_submit(engine) || !record_begin(engine))
                return false;
            job_end += MIN(step, longest);
        }
        record_step(engine, batch_law(batch, step), engine->constants.age + 1 >= period);
    }
    engine->constants.law = batch_law(batch, batch->steps);
    record_dispatch(engine, KERNEL_MEASURE);
    record_dispatch(engine, KERNEL_SPRITES);
    transfer_fetch_counters(engine);
    return record_submit(engine);
}

static bool finish(struct engine *base, struct batch_result *result)
{
    struct gpu_engine *engine = (struct gpu_engine *)base;
    if (!record_wait(engine))
        return false;
    const engine_counters now = transfer_counters(engine);
    const engine_counters *before = &engine->counted;
    result->step = now.step;
    for (int i = 0; i < SUM_COUNT; i++)
        result->sums[i] = (int32_t)(now.wholes[i] - before->wholes[i]) +
                          ldexp(now.fractions[i] - before->fractions[i], -SUM_FRACTION_BITS);
    schedule_learn(&engine->schedule, now.stale_steps - before->stale_steps);
    engine->counted = now;
    return true;
}

static void destroy(struct engine *base)
{
    struct gpu_engine *engine = (struct gpu_engine *)base;
    struct gpu *gpu = engine->gpu;
    for (int i = 0; i < JOB_COUNT; i++)
        gpu_job_finish(gpu, &engine->jobs[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(engine->buffers); i++)
        gpu_buffer_finish(gpu, &engine->buffers[i]);
    gpu_buffer_finish(gpu, &engine->counters_copy);
    gpu_buffer_finish(gpu, &engine->sprites_copy);
    kernels_finish(gpu, &engine->kernels);
    g_free(engine);
}

static const struct engine_ops ops = {
    .name = "gpu",
    .begin = begin,
    .finish = finish,
    .read_atoms = transfer_read_atoms,
    .read_sprites = transfer_read_sprites,
    .destroy = destroy,
};

static bool compile_kernels(struct gpu_engine *engine)
{
    for (enum kernel kernel = 0; kernel < KERNEL_COUNT; kernel++)
        if (kernel != KERNEL_EXPORT && kernel_serves(kernel, engine->kernels.method) &&
            !kernels_compile(engine->gpu, &engine->kernels, kernel))
            return false;
    return true;
}

static bool build(struct gpu_engine *engine, const struct engine_setup *setup)
{
    const struct system *system = setup->system;
    if (!system->model->on_gpu) {
        log_error("the model %s runs only on the CPU engine", system->model->name);
        return false;
    }
    if (!method_sorts(setup->method) && system->count > MAX_UNSORTED_ATOMS) {
        log_error("%u atoms: the method %s takes at most %d; neighbours takes more", system->count,
                  method_names[setup->method], MAX_UNSORTED_ATOMS);
        return false;
    }
    const struct tuning tuning = tuning_choose(engine->gpu, setup);
    engine->constants = grid_plan(system, setup->method, tuning.skin);
    engine->schedule = (struct schedule){.lifetime_ratio = 1.1, .flight_steps = 1};
    engine->base.device = engine->gpu->properties.deviceName;
    engine->base.sprite_buffer = &engine->buffers[BINDING_OUTPUT];
    for (int i = 0; i < JOB_COUNT; i++)
        if (!gpu_job_init(engine->gpu, &engine->jobs[i]))
            return false;
    return kernels_init(engine->gpu, &engine->kernels, setup, tuning) && compile_kernels(engine) &&
           transfer_create_buffers(engine) && transfer_upload(engine, system);
}

struct engine *gpu_engine_create(struct gpu *gpu, const struct engine_setup *setup)
{
    struct gpu_engine *engine = g_new0(struct gpu_engine, 1);
    engine->gpu = gpu;
    if (engine_init(&engine->base, &ops, setup) && build(engine, setup) &&
        engine_measure(&engine->base))
        return &engine->base;
    destroy(&engine->base);
    return NULL;
}
