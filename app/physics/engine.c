#include "app/physics/backend.h"

#include <assert.h>
#include <glib.h>
#include <math.h>

#include "app/physics/random.h"

/* The speed limit in thermal speeds. Maxwell's distribution passes it once in 10^17. */
#define SPEED_LIMIT_THERMAL 9.0
#define SPEED_LIMIT_LOWEST_TEMPERATURE 1.5
/* Rescaling sets one factor for a whole batch, so its batches last no longer than this. */
#define RESCALE_INTERVAL 0.25

const char *const method_names[METHOD_COUNT] = {"neighbours", "cells", "tiled", "all-pairs"};
const char *const thermostat_names[THERMOSTAT_COUNT] = {"langevin", "rescale", "none"};

static float speed_limit(double temperature)
{
    return (float)(SPEED_LIMIT_THERMAL * sqrt(fmax(temperature, SPEED_LIMIT_LOWEST_TEMPERATURE)));
}

bool engine_init(struct engine *engine, const struct engine_ops *ops,
                 const struct engine_setup *setup)
{
    const struct system *system = setup->system;
    engine->ops = ops;
    if (!system_check(system))
        return false;
    engine->model = system->model;
    engine->box = system->box;
    engine->count = system->count;
    engine->dt = setup->dt;
    engine->gravity = setup->gravity;
    engine->stats = (struct stats){.step = setup->first_step, .lid_drop = setup->lid_drop};

    /* The speed limit must not clip the speeds that the atoms were given. */
    float fastest = 0;
    for (uint32_t i = 0; i < system->count; i++) {
        const struct atom *atom = &system->atoms[i];
        fastest = MAX(fastest, atom->vx * atom->vx + atom->vy * atom->vy);
    }
    engine->batch = (struct batch){
        .law.speed_limit = (float)CLAMP(2 * sqrtf(fastest), speed_limit(0), 0.99 * MAX_SPEED),
        .seed = random_mix(setup->seed),
        .fresh = true,
    };
    return true;
}

bool engine_measure(struct engine *engine)
{
    return engine_run(engine, &(struct drive){.thermostat = THERMOSTAT_NONE}, 0);
}

void engine_destroy(struct engine *engine)
{
    if (engine)
        engine->ops->destroy(engine);
}

const char *engine_name(const struct engine *engine)
{
    return engine->ops->name;
}

const char *engine_device(const struct engine *engine)
{
    return engine->device;
}

const struct model *engine_model(const struct engine *engine)
{
    return engine->model;
}

struct box engine_box(const struct engine *engine)
{
    return engine->box;
}

uint32_t engine_atom_count(const struct engine *engine)
{
    return engine->count;
}

size_t engine_memory_bytes(const struct engine *engine)
{
    return engine->memory_bytes;
}

const struct stats *engine_stats(const struct engine *engine)
{
    return &engine->stats;
}

const struct gpu_buffer *engine_sprite_buffer(const struct engine *engine)
{
    return engine->sprite_buffer;
}

step_law batch_law(const struct batch *batch, uint32_t step)
{
    step_law law = batch->law;
    const uint64_t key = random_mix(batch->seed + batch->first_step + step);
    law.key_a = (uint32_t)key;
    law.key_b = (uint32_t)(key >> 32);
    const double share = (double)step / MAX(batch->steps, 1);
    law.lid -= (float)(batch->lid_drop + (batch->final_lid_drop - batch->lid_drop) * share);
    law.kick = batch->fresh && step == 0 ? law.dt / 2 : law.dt;
    return law;
}

/* The heat that each atom is to gain in `steps` steps, on the way to the target. It is given as
 * a change of temperature. */
static double heat_to_add(const struct engine *engine, const struct drive *drive, uint32_t steps)
{
    const double time = steps * engine->dt;
    const double wanted =
        (drive->temperature - engine->stats.heat) * -expm1(-drive->friction * time);
    const double most = drive->max_power * time / model_heat_capacity(engine->model);
    return CLAMP(wanted, -most, most);
}

static finger_law finger_to_law(const struct finger *finger, double dt)
{
    /* The force has the profile r (1 - r^2 / radius^2), whose greatest value is `peak`. */
    const double peak = finger->radius * 2 / sqrt(27);
    return (finger_law){
        .x = (float)finger->x,
        .y = (float)finger->y,
        .inverse_radius2 = (float)(1 / (finger->radius * finger->radius)),
        .push = (float)(finger->force / peak),
        .damping = (float)-expm1(-finger->friction * dt),
        .temperature = (float)finger->temperature,
        .flow_x = (float)finger->vx,
        .flow_y = (float)finger->vy,
    };
}

static void plan_batch(struct engine *engine, const struct drive *drive, uint32_t steps)
{
    struct batch *batch = &engine->batch;
    double decay = 1;
    double noise = 0;
    if (drive->thermostat == THERMOSTAT_LANGEVIN) {
        decay = exp(-drive->friction * engine->dt);
        noise = sqrt(drive->temperature * (1 - decay * decay));
    } else if (drive->thermostat == THERMOSTAT_RESCALE && steps > 0) {
        /* Scaling velocities up would pour the heat into whatever drifts or spins, so heat goes in
         * as random kicks. Scaling down takes the same share of the heat whatever else moves. */
        const double heat = heat_to_add(engine, drive, steps);
        if (heat < 0)
            decay = pow(fmax(1 + heat / engine->stats.heat, 0.25), 0.5 / steps);
        else
            noise = sqrt(heat / steps);
    }

    double imposed = drive->thermostat == THERMOSTAT_NONE ? 0 : drive->temperature;
    for (unsigned i = 0; i < drive->finger_count; i++) {
        batch->fingers[i] = finger_to_law(&drive->fingers[i], engine->dt);
        imposed = fmax(imposed, drive->fingers[i].temperature);
    }
    batch->law = (step_law){
        .dt = (float)engine->dt,
        .decay = (float)decay,
        .noise = (float)noise,
        .speed_limit = fmaxf(batch->law.speed_limit, speed_limit(imposed)),
        .gravity = (float)engine->gravity,
        .width = (float)engine->box.width,
        .height = (float)engine->box.height,
        .lid = (float)engine->box.height,
        .walls = engine->box.walls,
        .finger_count = drive->finger_count,
    };
    batch->fresh = batch->fresh && batch->steps == 0;
    batch->steps = steps;
    batch->lid_drop = engine->stats.lid_drop;
    batch->final_lid_drop = CLAMP(batch->lid_drop - drive->lid_speed * steps * engine->dt, 0,
                                  engine->box.walls ? engine->box.height - LID_LAYER : 0);
    batch->first_step = engine->stats.step;
    batch->sprite_smoothing = (float)drive->sprite_smoothing;
    batch->hottest = (float)fmax(imposed, engine->stats.temperature);
}

bool engine_begin(struct engine *engine, const struct drive *drive, uint32_t steps)
{
    assert(!engine->running && drive->finger_count <= MAX_FINGERS);
    plan_batch(engine, drive, steps);
    engine->running = true;
    return engine->ops->begin(engine, &engine->batch);
}

static struct stats result_to_stats(const struct engine *engine, const struct batch_result *result)
{
    const double *sums = result->sums;
    const double count = engine->count;
    const uint32_t steps_made = result->step - (uint32_t)engine->batch.first_step;
    const double thermal = sums[SUM_KINETIC] / model_heat_capacity(engine->model);
    const double width = engine->box.width, drop = engine->batch.final_lid_drop;
    const double near = sums[SUM_BONDS] + (engine->model->order.unlike_only ? sums[SUM_LIKE] : 0);
    bool finite = true;
    for (int i = 0; i < SUM_COUNT; i++)
        finite = finite && isfinite(sums[i]);
    return (struct stats){
        .step = engine->batch.first_step + steps_made,
        .sane = finite && steps_made == engine->batch.steps && sums[SUM_ATOMS] == count,
        .temperature = thermal / count,
        .heat = sums[SUM_HEAT] / count,
        .potential_energy = sums[SUM_ENERGY] / count,
        .field_energy = sums[SUM_FIELD] / count,
        .pressure = (thermal + sums[SUM_VIRIAL] / 2) / (width * (engine->box.height - drop)),
        .crystalline_fraction = sums[SUM_CRYSTALLINE] / count,
        .ordered_fraction = sums[SUM_ORDERED] / count,
        .bonds = sums[SUM_BONDS] / count,
        .loose_fraction = sums[SUM_LOOSE] / count,
        .lid_drop = drop,
        .lid_pressure = sums[SUM_LID_DEPTH] * WALL_STIFFNESS / (width * MAX(steps_made, 1)),
        .lid_density = sums[SUM_NEAR_LID] / (width * LID_LAYER),
        .like_fraction = engine->model->kinds > 1 && near > 0 ? sums[SUM_LIKE] / near : 1,
    };
}

bool engine_finish(struct engine *engine)
{
    if (!engine->running)
        return true;
    engine->running = false;
    struct batch_result result = {0};
    if (!engine->ops->finish(engine, &result))
        return false;
    engine->stats = result_to_stats(engine, &result);
    return true;
}

bool engine_run(struct engine *engine, const struct drive *drive, uint32_t steps)
{
    const uint32_t longest = drive->thermostat == THERMOSTAT_RESCALE
                                 ? (uint32_t)ceil(RESCALE_INTERVAL / engine->dt)
                                 : UINT32_MAX;
    do {
        const uint32_t part = MIN(steps, longest);
        if (!engine_begin(engine, drive, part) || !engine_finish(engine))
            return false;
        steps -= part;
    } while (steps > 0 && engine->stats.sane);
    return true;
}

bool engine_read_atoms(struct engine *engine, struct atom *atoms)
{
    assert(!engine->running);
    return engine->ops->read_atoms(engine, atoms);
}

bool engine_read_sprites(struct engine *engine, uint32_t first, uint32_t count, sprite *sprites)
{
    assert(!engine->running && first <= engine->count && count <= engine->count - first);
    return count == 0 || engine->ops->read_sprites(engine, first, count, sprites);
}
