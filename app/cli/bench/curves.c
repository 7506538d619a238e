#include "app/cli/bench/curves.h"

#include <glib.h>
#include <math.h>

#include "app/base/log.h"
#include "app/cli/bench/timing.h"
#include "app/physics/cpu/engine.h"
#include "app/physics/reference.h"
#include "app/physics/start.h"
#include "gpu/engine.h"

#define TILE_SIDE 32
#define SETTLING_STEPS 2000
#define DT 0.005
/* Shares of the benchmark's whole time: what one figure should take, and the most that one may take
 * with a method that is only for comparison, and with the exhibit's own method. */
#define FIGURE_SHARE 0.01
#define SLOW_METHOD_SHARE 0.05
#define MAIN_METHOD_SHARE 0.25

static const struct drive drive = {.temperature = 1, .friction = DEFAULT_FRICTION};
static const struct {
    uint32_t across, up;
} tilings[CURVE_SIZES] = {{1, 1}, {2, 2}, {3, 4}, {5, 6}, {9, 11}, {16, 19}, {29, 34}};

/* Larger systems are copies of this one, so even a short run of them is typical. */
static bool settle_tile(struct system *tile, const struct model *model)
{
    *tile = start_lattice(start_lattice_box(TILE_SIDE, TILE_SIDE, model->lattice_density),
                          TILE_SIDE, TILE_SIDE);
    start_as(tile, model, 1);
    start_heat(tile, drive.temperature, 1);
    struct engine *engine = cpu_engine_create(&(struct engine_setup){.system = tile, .dt = DT});
    const bool settled = engine && engine_run(engine, &drive, SETTLING_STEPS) &&
                         engine_read_atoms(engine, tile->atoms);
    engine_destroy(engine);
    return settled;
}

static bool run_engine(void *engine, uint32_t steps)
{
    if (!engine_run(engine, &drive, steps))
        return false;
    if (!engine_stats(engine)->sane)
        log_error("the %s engine gave an impossible result", engine_name(engine));
    return engine_stats(engine)->sane;
}

/* A batch of the neighbours method must be long enough to hold its share of list rebuilds. */
static uint32_t fewest_steps(enum method method)
{
    return method == METHOD_NEIGHBOURS ? 16 : 1;
}

static bool check_forces(struct curve *curve, struct engine *engine, const struct system *system)
{
    struct system copy = start_tiled(system, 1, 1);
    const bool read = engine_read_atoms(engine, copy.atoms);
    curve->force_error = reference_evaluate(&copy).force_error;
    system_finish(&copy);
    return read;
}

static bool add_point(struct curve *curve, struct gpu *gpu, const struct system *system,
                      double seconds)
{
    const struct engine_setup setup = {.system = system, .dt = DT, .method = curve->method};
    struct engine *engine = gpu ? gpu_engine_create(gpu, &setup) : cpu_engine_create(&setup);
    if (!engine)
        return false;
    curve->engine = engine_name(engine);
    g_strlcpy(curve->device, engine_device(engine), sizeof(curve->device));
    const double us = time_steps(run_engine, engine, fewest_steps(curve->method), seconds);
    const bool done = !isnan(us) && (curve->sizes > 0 || check_forces(curve, engine, system));
    curve->us_per_step[curve->sizes++] = us;
    engine_destroy(engine);
    return done;
}

/* Whether the curve's next size is likely to fit into the time. */
static bool affordable(const struct curves *curves, const struct curve *curve, double seconds,
                       double seconds_left)
{
    if (curve->sizes == 0)
        return true;
    const uint32_t atoms = curves->atoms[curve->sizes];
    const bool sorts = method_sorts(curve->method);
    const double growth = pow((double)atoms / curves->atoms[curve->sizes - 1], sorts ? 1 : 2);
    /* Each batch ends in a measurement, and so does making the engine. */
    const double steps = (TIMED_BATCHES + 2.0) * (fewest_steps(curve->method) + 3);
    const double needed = 1e-6 * curve->us_per_step[curve->sizes - 1] * growth * steps;
    const double share = curve->method == METHOD_NEIGHBOURS ? MAIN_METHOD_SHARE : SLOW_METHOD_SHARE;
    return (sorts || atoms <= MAX_UNSORTED_ATOMS) && needed < fmin(share * seconds, seconds_left);
}

bool curves_measure(struct curves *curves, struct gpu *gpu, double seconds,
                    struct progress *progress)
{
    const time_us deadline = time_now() + SECONDS(seconds);
    *curves = (struct curves){curves->model, .count = curves->model->on_gpu ? MAX_CURVES : 1};
    for (unsigned i = 1; i < MAX_CURVES; i++)
        curves->curve[i].method = i - 1;

    struct system tile;
    bool fine = settle_tile(&tile, curves->model);
    for (unsigned size = 0; fine && size < CURVE_SIZES; size++) {
        curves->atoms[size] = tile.count * tilings[size].across * tilings[size].up;
        struct system system = start_tiled(&tile, tilings[size].across, tilings[size].up);
        for (unsigned i = 0; fine && i < curves->count; i++) {
            struct curve *curve = &curves->curve[i];
            if (curve->sizes == size &&
                affordable(curves, curve, seconds, time_seconds(deadline - time_now())))
                fine = add_point(curve, i > 0 ? gpu : NULL, &system, FIGURE_SHARE * seconds);
            progress_show(progress, 0.8 * (size + (i + 1.0) / MAX_CURVES) / CURVE_SIZES);
        }
        system_finish(&system);
    }
    system_finish(&tile);
    return fine;
}
