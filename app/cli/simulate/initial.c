#include "app/cli/simulate/initial.h"

#include <math.h>

#include "app/base/log.h"
#include "app/physics/start.h"
#include "app/physics/xyz/xyz.h"

#define DEFAULT_TEMPERATURE 1.0
#define OPEN_DENSITY 0.3
#define BLOCK_SPACING 1.12 /* of a cold crystal under no pressure */

static struct box choose_box(const struct simulate_options *options, double count)
{
    struct box box = options->box;
    if (box.width > 0)
        return box;
    if (options->gas || options->block) {
        const double density = isnan(options->density) ? OPEN_DENSITY : options->density;
        box.width = box.height = sqrt(count / density);
    } else {
        box = start_lattice_box((uint32_t)options->columns, (uint32_t)options->rows,
                                isnan(options->density) ? options->model->lattice_density
                                                        : options->density);
    }
    box.walls = options->box.walls;
    return box;
}

/* As square as the box allows. */
static bool make_block(struct box box, uint32_t count, struct system *system)
{
    const double most_columns = floor((box.width - 1) / BLOCK_SPACING + 0.5);
    const double most_rows = floor((box.height - 1) / (BLOCK_SPACING * sqrt(0.75))) + 1;
    const double columns = fmax(fmin(ceil(sqrt(count)), most_columns), ceil(count / most_rows));
    if (columns > most_columns) {
        log_error("a crystal of %u atoms does not fit a box of %g by %g", count, box.width,
                  box.height);
        return false;
    }
    *system = start_block(box, count, (uint32_t)columns, BLOCK_SPACING);
    return true;
}

static bool make_ice(struct box box, uint32_t count, struct system *system)
{
    const double most_columns = start_ice_columns(box);
    const double most_rows = floor((box.height - 1.5) / ICE_ROW_PITCH) + 1;
    const double columns = fmax(ceil(sqrt(count * sqrt(3))), ceil(count / most_rows));
    if (ceil(count / most_rows) > most_columns) {
        log_error("ice of %u molecules does not fit a box of %g by %g", count, box.width,
                  box.height);
        return false;
    }
    *system = start_ice(box, count, (uint32_t)fmin(columns, most_columns));
    return true;
}

static bool make(const struct simulate_options *options, struct system *system)
{
    const uint64_t asked = (uint64_t)(options->gas + options->block);
    const uint64_t count = asked ? asked : options->columns * options->rows;
    const struct box box = choose_box(options, (double)count);
    if (!system_check_size(box, count))
        return false;
    if (options->block)
        return (options->model == &model_water ? make_ice : make_block)(box, (uint32_t)count,
                                                                        system);
    *system = options->gas
                  ? start_gas(box, (uint32_t)count, options->setup.seed)
                  : start_lattice(box, (uint32_t)options->columns, (uint32_t)options->rows);
    return true;
}

bool simulate_initial_state(struct simulate_options *options, struct system *system)
{
    if (options->load ? !xyz_load(options->load, options->model, system) : !make(options, system))
        return false;
    if (options->load && system->model->inertia == 0 && system->atoms[0].angle != 0)
        log_warning("%s: its angles are not used; they need --model water", options->load);
    if (!options->load)
        start_as(system, options->model, options->setup.seed);
    system->box.walls |= options->box.walls;
    if (options->setup.gravity != 0 && !system->box.walls) {
        log_error("--gravity needs --walls: in a periodic box everything would fall for ever");
        return false;
    }

    double *temperature = &options->drive.temperature;
    const double own = system_temperature(system);
    if (isnan(*temperature))
        *temperature = options->load ? fmin(own, MAX_TEMPERATURE) : DEFAULT_TEMPERATURE;
    /* A file's atoms keep their velocities, if they have any. */
    if (own == 0)
        start_heat(system, *temperature, options->setup.seed);
    return true;
}
