/* Times the GPU engine beside a textbook cell list: the `cells` method with two kernels swapped. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/cli/bench/timing.h"
#include "app/physics/start.h"
#include "gpu/engine.h"
#include "gpu/engine/state.h"

static const uint32_t step_code[] =
#include "tests/textbook/step.comp.inc"
    ;
static const uint32_t scan_code[] =
#include "tests/textbook/scan.comp.inc"
    ;

static const struct drive drive = {.temperature = 1, .friction = DEFAULT_FRICTION};

static bool run(void *engine, uint32_t steps)
{
    return engine_run(engine, &drive, steps) && engine_stats(engine)->sane;
}

static bool make_textbook(struct gpu *gpu, struct engine *engine)
{
    struct gpu_kernels *kernels = &((struct gpu_engine *)engine)->kernels;
    kernels->tuning.texel_reads = false;
    return kernels_replace(gpu, kernels, KERNEL_STEP, (struct gpu_code)GPU_CODE(step_code)) &&
           kernels_replace(gpu, kernels, KERNEL_SCAN, (struct gpu_code)GPU_CODE(scan_code));
}

/* Leaves the atoms in `system` as they end up. */
static double time_method(struct gpu *gpu, struct system *system, enum method method)
{
    const bool textbook = method == METHOD_CELLS;
    struct engine *engine =
        gpu_engine_create(gpu, &(struct engine_setup){system, .dt = 0.005, .method = method});
    double us = NAN;
    if (engine && (textbook ? make_textbook(gpu, engine) : run(engine, 1000)))
        us = time_steps(run, engine, 32, 4);
    if (isnan(us) || !engine_read_atoms(engine, system->atoms))
        exit(EXIT_FAILURE);
    printf("%-10s %9.1f microseconds a step, potential energy %.3f\n",
           textbook ? "textbook" : "neighbours", us, engine_stats(engine)->potential_energy);
    engine_destroy(engine);
    return us;
}

int main(void)
{
    struct gpu *gpu = gpu_create(NULL);
    if (!gpu)
        return EXIT_FAILURE;
    struct system system = start_lattice(start_lattice_box(173, 112, 0.873), 173, 112);
    start_heat(&system, 2 * drive.temperature, 1); /* half of it soon becomes potential energy */
    printf("%u atoms on %s\n", system.count, gpu->properties.deviceName);
    const double ours = time_method(gpu, &system, METHOD_NEIGHBOURS);
    printf("ratio      %9.1f\n", time_method(gpu, &system, METHOD_CELLS) / ours);
    system_finish(&system);
    gpu_destroy(gpu);
    return EXIT_SUCCESS;
}
