/* quench simulate: the physics alone. */
#include "app/base/log.h"
#include "app/base/progress.h"
#include "app/cli/simulate/initial.h"
#include "app/loop/trial.h"
#include "app/physics/cpu/engine.h"
#include "app/physics/xyz/xyz.h"
#include "gpu/device.h"
#include "gpu/engine.h"

/* Steps between the samples that are averaged. A sample costs as much as several steps. */
#define MIN_SAMPLE_STEPS 100
#define MAX_SAMPLE_STEPS 1000

extern const struct command command_simulate;

struct simulation {
    struct simulate_options options;
    struct system system;
    struct gpu *gpu;
    struct engine *engine;
    struct progress progress;
    gint64 steps_made;
};

struct averages {
    double temperature, potential_energy, pressure, crystalline_fraction, like_fraction;
};

static bool draw_nothing(void *context, struct engine *engine)
{
    (void)context;
    (void)engine;
    return true;
}

/* A discrete GPU is taken to beat the processor and a software one to lose, so only an integrated
 * GPU gets a trial. */
static bool gpu_is_faster(struct simulation *run, const struct engine_setup *setup)
{
    if (!run->gpu || gpu_is_software(run->gpu))
        return false;
    if (run->gpu->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        return true;
    const struct trial trial = {"simulate",         setup,
                                run->options.drive, .pace = 50 * setup->dt,
                                .frame_rate = 1,    .draw = draw_nothing};
    struct engine *winner = trial_run(&trial, run->gpu).engine;
    const bool on_gpu = winner && engine_sprite_buffer(winner);
    engine_destroy(winner);
    return on_gpu;
}

static bool open_engine(struct simulation *run)
{
    const enum wanted_engine wanted = run->options.engine;
    struct engine_setup setup = run->options.setup;
    setup.system = &run->system;
    if (wanted == WANT_GPU || (wanted == WANT_AUTO && run->system.model->on_gpu))
        run->gpu = gpu_create(NULL);
    if (wanted != WANT_GPU && !gpu_is_faster(run, &setup))
        run->engine = cpu_engine_create(&setup);
    else if (run->gpu)
        run->engine = gpu_engine_create(run->gpu, &setup);
    return run->engine != NULL;
}

static void add_sample(struct averages *averages, const struct stats *stats, double weight)
{
    averages->temperature += weight * stats->temperature;
    averages->potential_energy += weight * stats->potential_energy;
    averages->pressure += weight * stats->pressure;
    averages->crystalline_fraction += weight * stats->crystalline_fraction;
    averages->like_fraction += weight * stats->like_fraction;
}

static bool advance(struct simulation *run, gint64 steps, struct averages *averages)
{
    const struct simulate_options *options = &run->options;
    const struct stats *stats = engine_stats(run->engine);
    const gint64 interval = CLAMP(steps / 8, MIN_SAMPLE_STEPS, MAX_SAMPLE_STEPS);
    *averages = (struct averages){0};
    if (steps == 0)
        add_sample(averages, stats, 1);
    for (gint64 left = steps; left > 0; left -= interval) {
        const gint64 part = MIN(left, interval);
        if (!engine_run(run->engine, &options->drive, (uint32_t)part))
            return false;
        if (!stats->sane) {
            log_error("the engine gave an impossible result near step %" G_GUINT64_FORMAT,
                      stats->step);
            return false;
        }
        add_sample(averages, stats, (double)part / (double)steps);
        run->steps_made += part;
        progress_show(&run->progress,
                      (double)run->steps_made / (double)(options->warmup + options->steps));
    }
    return true;
}

static bool save(struct simulation *run)
{
    const struct stats *stats = engine_stats(run->engine);
    const struct box box = run->system.box;
    const double kinetic_pressure =
        stats->temperature * run->system.count / (box.width * box.height);
    return engine_read_atoms(run->engine, run->system.atoms) &&
           xyz_save(run->options.save, &run->system, stats->potential_energy,
                    stats->pressure - kinetic_pressure);
}

static bool simulate(struct simulation *run)
{
    const struct simulate_options *options = &run->options;
    if ((options->save && !xyz_can_save(options->save)) ||
        !simulate_initial_state(&run->options, &run->system) || !open_engine(run))
        return false;

    struct averages averages;
    run->progress = progress_start();
    const bool warm = advance(run, options->warmup, &averages);
    const time_us started = time_now();
    const bool finished = warm && advance(run, options->steps, &averages);
    const double elapsed = (double)(time_now() - started);
    progress_clear(&run->progress);
    if (!finished)
        return false;

    const double us_per_step = options->steps ? elapsed / (double)options->steps : 0;
    const double bytes_per_atom = (double)engine_memory_bytes(run->engine) / run->system.count;
    // clang-format off
    const bool printed = command_print_json(json_pack("{sI sI ss ss ss ss sf sf sf sf sf sf sf}",
        "atoms", (json_int_t)run->system.count,
        "steps", (json_int_t)options->steps,
        "model", options->model->name,
        "engine", engine_name(run->engine),
        "device", engine_device(run->engine),
        "method", method_names[options->setup.method],
        "temperature", averages.temperature,
        "potential_energy", averages.potential_energy,
        "pressure", averages.pressure,
        "crystalline_fraction", averages.crystalline_fraction,
        "like_fraction", averages.like_fraction,
        "us_per_step", us_per_step,
        "bytes_per_atom", bytes_per_atom));
    // clang-format on
    return (!options->save || save(run)) && printed;
}

static int simulate_main(int argc, char **argv)
{
    struct simulation run = {0};
    int status = EXIT_USAGE;
    if (simulate_options_parse(&command_simulate, argc, argv, &run.options))
        status = simulate(&run) ? EXIT_SUCCESS : EXIT_FAILURE;
    engine_destroy(run.engine);
    gpu_destroy(run.gpu);
    system_finish(&run.system);
    simulate_options_finish(&run.options);
    return status;
}

const struct command command_simulate = {
    .name = "simulate",
    .summary = "Run the physics alone and print averages as JSON",
    .main = simulate_main,
};
