/* Runs a batch as rounds of the pool: in each round, one kernel on every band of strips. */
#include "app/physics/cpu/engine.h"

#include <glib.h>
#include <math.h>
#include <sched.h>
#include <stdalign.h>

#include "app/base/log.h"
#include "app/physics/backend.h"
#include "app/physics/cpu/kernels.h"
#include "app/physics/cpu/worker_pool.h"

/* With fewer atoms or strips than this each, threads cost more in waiting than they save. */
#define ATOMS_PER_THREAD 700
#define ROWS_PER_THREAD 3
/* More bands than threads even out the load, but each repeats the pairs along one edge. */
#define ROWS_PER_BAND 24
#define MAX_BANDS_PER_THREAD 4
/* A strip's height is the cutoff plus this share of the skin. It can be less than the whole, since
 * only atoms that cross a strip's edge use it up. */
#define UPWARD_SKIN_SHARE 0.7

enum round {
    ROUND_FIND_LEAVERS,
    ROUND_SORT,
    ROUND_PLAN_RUNS,
    ROUND_STEP,
    ROUND_MEASURE_PAIRS,
    ROUND_MEASURE_BONDS,
    ROUND_MEASURE_ORDER,
};

struct band_sums {
    alignas(CACHE_LINE) double sums[SUM_COUNT];
};

struct cpu_engine {
    struct engine base;
    const struct cpu_kernels *kernels;
    struct strips strips;
    sprite *sprites;
    struct worker_pool *pool;
    unsigned threads, band_count;
    struct scratch *scratch; /* by thread */
    struct band *bands;
    struct band_sums *band_sums;
    char device[48];

    enum round round;
    step_law law;
    uint32_t steps_made; /* of the batch */
    bool measured;       /* the forces in the strips are those of the present positions */
};

static size_t scratch_size(uint32_t capacity, uint32_t lanes)
{
    return capacity * (sizeof(float) * MAX_CHANNELS * (lanes + 2) + 2 * sizeof(uint64_t));
}

static void reserve_scratch(struct scratch *scratch, const struct strips *strips)
{
    const uint32_t needed = strips->longest + 2 * strips->lanes;
    if (needed <= scratch->capacity)
        return;
    g_aligned_free(scratch->reactions);
    scratch->capacity = (needed + needed / 4) / CACHE_LINE * CACHE_LINE + CACHE_LINE;
    float *memory = g_aligned_alloc0(1, scratch_size(scratch->capacity, strips->lanes), CACHE_LINE);
    const size_t floats = (size_t)scratch->capacity * MAX_CHANNELS;
    scratch->reactions = memory;
    scratch->totals[0] = memory + floats * strips->lanes;
    scratch->totals[1] = memory + floats * (strips->lanes + 1);
    scratch->keys = (void *)(memory + floats * (strips->lanes + 2));
}

static void sort_band(const struct task *task)
{
    strips_sort(task->strips, task->band, task->scratch->keys);
}

static void work(void *context, unsigned band, unsigned thread)
{
    struct cpu_engine *engine = context;
    const struct task task = {
        .strips = &engine->strips,
        .band = engine->bands[band],
        .scratch = &engine->scratch[thread],
        .law = engine->law,
        .fingers = engine->base.batch.fingers,
        .sprite_smoothing = engine->base.batch.sprite_smoothing,
        .sprites = engine->sprites,
        .sums = engine->band_sums[band].sums,
    };
    const struct cpu_kernels *kernels = engine->kernels;
    cpu_kernel *const by_round[] = {
        [ROUND_FIND_LEAVERS] = kernels->find_leavers,
        [ROUND_SORT] = sort_band,
        [ROUND_PLAN_RUNS] = kernels->plan_runs,
        [ROUND_STEP] = engine->measured ? kernels->step_measured : kernels->step,
        [ROUND_MEASURE_PAIRS] = kernels->measure_pairs,
        [ROUND_MEASURE_BONDS] = kernels->measure_bonds,
        [ROUND_MEASURE_ORDER] = kernels->measure_order,
    };
    reserve_scratch(task.scratch, task.strips);
    if (task.band.first < task.band.end)
        by_round[engine->round](&task);
}

static enum round step_or_measure(struct cpu_engine *engine)
{
    engine->law = batch_law(&engine->base.batch, engine->steps_made);
    return engine->steps_made < engine->base.batch.steps ? ROUND_STEP : ROUND_MEASURE_PAIRS;
}

/* A wider skin means more pairs and fewer sorts. Any skin is safe; this one is quickest. */
static float best_skin(double dt, double temperature)
{
    const double skin = 4 * sqrt(dt * sqrt(fmax(temperature, 0.3)));
    return (float)fmin(1, fmax(0.1, skin));
}

/* Runs alone between rounds: does the serial work, and picks the next round. False at the end of
 * the batch. */
static bool advance(void *context)
{
    struct cpu_engine *engine = context;
    struct strips *strips = &engine->strips;
    switch (engine->round) {
    case ROUND_FIND_LEAVERS:
        strips_lay_out(strips);
        break;
    case ROUND_SORT:
        strips_swap_all(strips);
        strips->skin = best_skin(engine->base.dt, engine->base.batch.hottest);
        break;
    case ROUND_PLAN_RUNS:
        strips_share_out(strips, engine->bands, engine->band_count);
        engine->round = step_or_measure(engine);
        return true;
    case ROUND_STEP:
        strips_swap_positions(strips);
        engine->measured = false;
        engine->steps_made++;
        engine->round = strips_runs_valid(strips) ? step_or_measure(engine) : ROUND_FIND_LEAVERS;
        return true;
    case ROUND_MEASURE_PAIRS:
    case ROUND_MEASURE_BONDS:
        break;
    case ROUND_MEASURE_ORDER:
        engine->measured = true;
        return false;
    }
    engine->round++;
    return true;
}

static bool begin(struct engine *base, const struct batch *batch)
{
    (void)batch;
    struct cpu_engine *engine = (struct cpu_engine *)base;
    memset(engine->band_sums, 0, engine->band_count * sizeof *engine->band_sums);
    engine->steps_made = 0;
    engine->round = engine->measured ? step_or_measure(engine) : ROUND_SORT;
    worker_pool_start(engine->pool);
    return true;
}

static bool finish(struct engine *base, struct batch_result *result)
{
    struct cpu_engine *engine = (struct cpu_engine *)base;
    worker_pool_wait(engine->pool);
    for (unsigned band = 0; band < engine->band_count; band++)
        for (int i = 0; i < SUM_COUNT; i++)
            result->sums[i] += engine->band_sums[band].sums[i];
    result->step = (uint32_t)base->batch.first_step + engine->steps_made;

    base->memory_bytes = engine->strips.memory_bytes + base->count * sizeof(sprite);
    for (unsigned i = 0; i < engine->threads; i++)
        base->memory_bytes += scratch_size(engine->scratch[i].capacity, engine->strips.lanes);
    return true;
}

static bool read_atoms(struct engine *base, struct atom *atoms)
{
    struct cpu_engine *engine = (struct cpu_engine *)base;
    const struct task task = {
        .strips = &engine->strips, .band = {0, engine->strips.rows}, .law = engine->law};
    engine->kernels->read_atoms(&task, atoms);
    return true;
}

static bool read_sprites(struct engine *base, uint32_t first, uint32_t count, sprite *sprites)
{
    memcpy(sprites, ((struct cpu_engine *)base)->sprites + first, count * sizeof *sprites);
    return true;
}

static void destroy(struct engine *base)
{
    struct cpu_engine *engine = (struct cpu_engine *)base;
    worker_pool_destroy(engine->pool);
    for (unsigned i = 0; i < engine->threads; i++)
        g_aligned_free(engine->scratch[i].reactions);
    g_free(engine->scratch);
    g_free(engine->bands);
    g_aligned_free(engine->band_sums);
    g_free(engine->sprites);
    strips_finish(&engine->strips);
    g_free(engine);
}

static const struct engine_ops ops = {
    .name = "cpu",
    .begin = begin,
    .finish = finish,
    .read_atoms = read_atoms,
    .read_sprites = read_sprites,
    .destroy = destroy,
};

static const struct cpu_kernels *choose_kernels(void)
{
    const struct cpu_kernels *widest_first[] = {
#ifdef __x86_64__
        __builtin_cpu_supports("avx512dq") ? &kernels_512 : NULL,
        __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? &kernels_256 : NULL,
#endif
        &kernels_128,
    };
    const char *forced = g_getenv("QUENCH_VECTOR_BITS");
    for (size_t i = 0; i < G_N_ELEMENTS(widest_first); i++) {
        const struct cpu_kernels *kernels = widest_first[i];
        if (kernels && (!forced || !*forced || strtoul(forced, NULL, 10) == 32UL * kernels->lanes))
            return kernels;
    }
    log_error("QUENCH_VECTOR_BITS is %s, but this processor has no vectors of that width", forced);
    return NULL;
}

/* The cores that this process may use, which taskset or systemd may have limited. */
static unsigned core_count(void)
{
    cpu_set_t cores;
    if (sched_getaffinity(0, sizeof cores, &cores) != 0)
        return g_get_num_processors();
    return (unsigned)CPU_COUNT(&cores);
}

static bool start_pool(struct cpu_engine *engine, unsigned threads)
{
    const uint32_t rows = engine->strips.rows;
    const unsigned useful = MIN(engine->base.count / ATOMS_PER_THREAD, rows / ROWS_PER_THREAD);
    threads = threads ? threads : core_count();
    threads = MAX(1, MIN(threads, useful));
    const unsigned each = CLAMP(rows / (threads * ROWS_PER_BAND), 1, MAX_BANDS_PER_THREAD);
    engine->threads = threads;
    engine->band_count = threads > 1 ? threads * each : 1;
    engine->scratch = g_new0(struct scratch, threads);
    engine->bands = g_new(struct band, engine->band_count);
    engine->band_sums = g_aligned_alloc(engine->band_count, sizeof *engine->band_sums, CACHE_LINE);
    for (unsigned i = 0; i < engine->band_count; i++)
        engine->bands[i] =
            (struct band){i * rows / engine->band_count, (i + 1) * rows / engine->band_count};

    g_snprintf(engine->device, sizeof engine->device, "%s, %u thread%s", engine->kernels->name,
               threads, threads == 1 ? "" : "s");
    engine->base.device = engine->device;
    engine->pool = worker_pool_create(
        &(struct worker_pool_setup){threads, engine->band_count, engine, work, advance});
    return engine->pool != NULL;
}

struct engine *cpu_engine_create(const struct engine_setup *setup)
{
    if (setup->method != METHOD_NEIGHBOURS) {
        log_error("the CPU engine has only the method %s; %s needs the GPU engine",
                  method_names[METHOD_NEIGHBOURS], method_names[setup->method]);
        return NULL;
    }
    struct cpu_engine *engine = g_new0(struct cpu_engine, 1);
    engine->kernels = choose_kernels();
    if (engine->kernels && setup->system->model->inertia > 0)
        engine->kernels = engine->kernels->water;
    if (engine->kernels && engine_init(&engine->base, &ops, setup)) {
        strips_init(&engine->strips, setup->system, engine->kernels->lanes,
                    UPWARD_SKIN_SHARE * best_skin(setup->dt, 1));
        strips_lay_out(&engine->strips);
        engine->sprites = g_new0(sprite, setup->system->count);
        if (start_pool(engine, setup->threads) && engine_measure(&engine->base))
            return &engine->base;
    }
    destroy(&engine->base);
    return NULL;
}
