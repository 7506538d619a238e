#include "app/visitor/exhibit/scene.h"

#include "app/physics/random.h"
#include "app/physics/start.h"
#include "app/visitor/exhibit/ease.h"

#define SHORTEST_SIDE 14.0
#define USUAL_HEIGHT 72.0       /* of the box for which the settings give the gravity */
#define BLOCK_WIDTH 0.55        /* of the box */
#define BLOCK_MOST_DENSITY 0.45 /* a taller block would not fit */
/* Boiling must be undone within a visitor's patience, and only heating has a pause to show. */
#define COOLING_ADVANTAGE 1.25
#define TOP_SPEED 1.6 /* in thermal speeds at the hot end */

struct scene scene_get(const struct settings *settings, enum scene_id id)
{
    struct scene scene = {id, scene_descriptors[id], settings->scene[id]};
    const int asked = settings->simulation_atoms;
    const bool capped = scene.descriptor->box.sizing == ATOMS_CAPPED_BY_SIMULATION;
    if (asked != SETTING_AUTO)
        scene.settings.atoms = capped ? MIN(asked, scene.settings.atoms) : asked;
    return scene;
}

static bool is_logarithmic(const struct scene *scene)
{
    return scene->descriptor->knob.scale == SCALE_LOGARITHMIC;
}

float scene_top_speed(const struct scene *scene)
{
    return (float)(TOP_SPEED * sqrt(scene->settings.max_temperature));
}

double scene_clamp(const struct scene *scene, double temperature)
{
    return fmin(fmax(temperature, scene->settings.min_temperature),
                scene->settings.max_temperature);
}

/* The knob turns evenly through this function of the temperature. */
static double knob_angle(const struct scene *scene, double temperature)
{
    return asinh((temperature - scene->settings.focus_temperature) / scene->settings.focus_width);
}

double scene_travel(const struct scene *scene, double temperature)
{
    const double cold = knob_angle(scene, scene->settings.min_temperature);
    const double hot = knob_angle(scene, scene->settings.max_temperature);
    return ease_clamp((knob_angle(scene, temperature) - cold) / (hot - cold));
}

double scene_temperature_at_travel(const struct scene *scene, double travel)
{
    const struct scene_settings *settings = &scene->settings;
    const double cold = knob_angle(scene, settings->min_temperature);
    const double hot = knob_angle(scene, settings->max_temperature);
    const double angle = cold + (hot - cold) * ease_clamp(travel);
    return scene_clamp(scene, settings->focus_temperature + settings->focus_width * sinh(angle));
}

double scene_level(const struct scene *scene, double temperature)
{
    const double cold = scene->settings.min_temperature;
    const double hot = scene->settings.max_temperature;
    return ease_clamp(is_logarithmic(scene) ? log(temperature / cold) / log(hot / cold)
                                            : (temperature - cold) / (hot - cold));
}

double scene_temperature_at_level(const struct scene *scene, double level)
{
    const double cold = scene->settings.min_temperature;
    const double hot = scene->settings.max_temperature;
    return scene_clamp(scene, is_logarithmic(scene) ? cold * pow(hot / cold, level)
                                                    : cold + (hot - cold) * level);
}

struct scene_start scene_plan_start(const struct scene *scene, double aspect, double size)
{
    const struct scene_settings *settings = &scene->settings;
    const double atoms = fmax(FEWEST_ATOMS, round(settings->atoms * size));
    const double area = atoms / settings->density;
    if (scene->descriptor->box.widest > 0)
        aspect = fmin(aspect, scene->descriptor->box.widest);
    const double height = fmin(fmax(sqrt(area / aspect), SHORTEST_SIDE), area / SHORTEST_SIDE);
    return (struct scene_start){
        .scene = scene->id,
        .box = {.width = area / height, .height = height, .walls = settings->walls},
        .atoms = (uint32_t)atoms,
        .substance = scene->descriptor->substance,
        /* The weight on the floor decides the phase there, so keep it alike in every box. */
        .gravity = settings->gravity * USUAL_HEIGHT / height,
        .block = scene->descriptor->start.placing == PLACED_IN_A_BLOCK &&
                 settings->density <= BLOCK_MOST_DENSITY,
        .first_temperature = scene->descriptor->start.temperature,
        .warm_up = scene->descriptor->start.warm_up,
    };
}

/* Near the usual width, and with a full top row where the count allows. */
static uint32_t block_columns(const struct scene_start *start)
{
    const uint32_t usual =
        (uint32_t)ceil(start->box.width * BLOCK_WIDTH / start->substance->lattice_spacing);
    for (uint32_t change = 0; change <= usual / 8; change++) {
        if (start->atoms % (usual - change) == 0)
            return usual - change;
        if (start->atoms % (usual + change) == 0)
            return usual + change;
    }
    return usual;
}

/* A block whose atoms start out of place by as much as its warmth would move them. A perfect one
 * would at once lose half of its temperature to its bonds. */
static struct system warm_block(const struct scene_start *start)
{
    struct system system = start->substance->model == &model_water
                               ? start_ice(start->box, start->atoms, start_ice_columns(start->box))
                               : start_block(start->box, start->atoms, block_columns(start),
                                             start->substance->lattice_spacing);
    const double reach = sqrt(3 * start->first_temperature / start->substance->lattice_stiffness);
    uint64_t state = random_mix(~start->seed);
    for (uint32_t i = 0; i < system.count; i++) {
        system.atoms[i].x += reach * (2 * random_uniform(&state) - 1);
        system.atoms[i].y += reach * (2 * random_uniform(&state) - 1);
    }
    return system;
}

static struct system fluid(const struct scene_start *start)
{
    return scene_descriptors[start->scene]->start.placing == PLACED_EVENLY
               ? start_even(start->box, start->atoms)
               : start_gas(start->box, start->atoms, start->seed);
}

struct system scene_start_atoms(const struct scene_start *start)
{
    struct system system = start->block ? warm_block(start) : fluid(start);
    start_as(&system, start->substance->model, start->seed);
    start_heat(&system, start->first_temperature, start->seed);
    return system;
}

struct drive scene_drive(const struct scene *scene, double target, double measured)
{
    const double power = scene->settings.heating_power;
    return (struct drive){.thermostat = power > 0 ? THERMOSTAT_RESCALE : THERMOSTAT_LANGEVIN,
                          .temperature = target,
                          .friction = scene->settings.friction,
                          .max_power = target < measured ? power * COOLING_ADVANTAGE : power};
}
