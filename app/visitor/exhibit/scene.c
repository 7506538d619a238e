#include "app/visitor/exhibit/scene.h"

#include "app/physics/random.h"
#include "app/physics/start.h"
#include "app/visitor/exhibit/ease.h"

#define FEWEST_ATOMS 200
#define SHORTEST_SIDE 14.0
#define USUAL_HEIGHT 72.0 /* of the box for which the settings give the gravity */
#define BLOCK_SPACING 1.12
#define BLOCK_STIFFNESS 200.0   /* of the spring that holds an atom in its place */
#define BLOCK_WIDTH 0.55        /* of the box */
#define BLOCK_MOST_DENSITY 0.45 /* a taller block would not fit */
/* Boiling must be undone within a visitor's patience, and only heating has a pause to show. */
#define COOLING_ADVANTAGE 1.25
#define TOP_SPEED 1.6 /* in thermal speeds at the hot end */
#define COLD_FINGER 0.02
#define PUSHER_FRICTION 0.2 /* takes back its work, yet lets it carry atoms along */

static const struct scene_traits traits[SCENE_COUNT] = {
    [SCENE_CRYSTALS] = {.first_temperature = 2.5, /* so that no trace of their placing survives */
                        .first_target = 0.35,
                        .plot = PLOT_CRYSTALLINE,
                        .has_challenge = true,
                        .order = {0.15, 0.5},
                        .bonds = {2.2, 3.4},
                        .finger_temperature = 3.5,
                        .finger_friction = 10,
                        .finger_force = 3},
    [SCENE_JAR] = {.starts_as_block = true,
                   .first_temperature = 0.15,
                   .logarithmic = true,
                   .plot = PLOT_HEATING,
                   .order = {0.07, 0.6},
                   .bonds = {2.4, 3.8},
                   .finger_temperature = 0.8,
                   .finger_friction = 0.6,
                   .finger_force = 0.5},
    [SCENE_DROPLETS] = {.first_temperature = 1.0,
                        .first_target = 1.0,
                        .logarithmic = true,
                        .plot = PLOT_CONDENSED,
                        .order = {0.13, 0.38},
                        .bonds = {2.2, 3.15},
                        .finger_temperature = 2.5,
                        .finger_friction = 4,
                        .finger_force = 1.2},
};

struct scene scene_get(const struct settings *settings, enum exhibit_scene id)
{
    struct scene scene = {.id = id, .traits = &traits[id], .settings = settings->scene[id]};
    const int asked = settings->simulation_atoms;
    if (asked != SETTING_AUTO)
        scene.settings.atoms = id == SCENE_CRYSTALS ? asked : MIN(asked, scene.settings.atoms);
    return scene;
}

bool scene_has_walls(const struct scene *scene)
{
    return scene->settings.gravity > 0;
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
    return ease_clamp(scene->traits->logarithmic ? log(temperature / cold) / log(hot / cold)
                                                 : (temperature - cold) / (hot - cold));
}

double scene_temperature_at_level(const struct scene *scene, double level)
{
    const double cold = scene->settings.min_temperature;
    const double hot = scene->settings.max_temperature;
    return scene_clamp(scene, scene->traits->logarithmic ? cold * pow(hot / cold, level)
                                                         : cold + (hot - cold) * level);
}

struct stage scene_stage(const struct scene *scene, double aspect, double size)
{
    const struct scene_settings *settings = &scene->settings;
    const double atoms = fmax(FEWEST_ATOMS, round(settings->atoms * size));
    const double area = atoms / settings->density;
    const double height = fmin(fmax(sqrt(area / aspect), SHORTEST_SIDE), area / SHORTEST_SIDE);
    return (struct stage){
        .scene = scene->id,
        .box = {.width = area / height, .height = height, .walls = scene_has_walls(scene)},
        .atoms = (uint32_t)atoms,
        /* The weight on the floor decides the phase there, so keep it alike in every box. */
        .gravity = settings->gravity * USUAL_HEIGHT / height,
        .block = scene->traits->starts_as_block && settings->density <= BLOCK_MOST_DENSITY,
        .first_temperature = scene->traits->first_temperature,
    };
}

/* Near the usual width, and with a full top row where the count allows. */
static uint32_t block_columns(const struct stage *stage)
{
    const uint32_t usual = (uint32_t)ceil(stage->box.width * BLOCK_WIDTH / BLOCK_SPACING);
    for (uint32_t change = 0; change <= usual / 8; change++) {
        if (stage->atoms % (usual - change) == 0)
            return usual - change;
        if (stage->atoms % (usual + change) == 0)
            return usual + change;
    }
    return usual;
}

/* A block whose atoms start out of place by as much as its warmth would move them. A perfect one
 * would at once lose half of its temperature to its bonds. */
static struct system warm_block(const struct stage *stage)
{
    struct system system =
        start_block(stage->box, stage->atoms, block_columns(stage), BLOCK_SPACING);
    const double reach = sqrt(3 * stage->first_temperature / BLOCK_STIFFNESS);
    uint64_t state = random_mix(~stage->seed);
    for (uint32_t i = 0; i < system.count; i++) {
        system.atoms[i].x += reach * (2 * random_uniform(&state) - 1);
        system.atoms[i].y += reach * (2 * random_uniform(&state) - 1);
    }
    return system;
}

struct system stage_atoms(const struct stage *stage)
{
    struct system system =
        stage->block ? warm_block(stage) : start_gas(stage->box, stage->atoms, stage->seed);
    start_heat(&system, stage->first_temperature, stage->seed);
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

double scene_finger_radius(const struct scene *scene, struct box box)
{
    return scene->settings.finger_radius * sqrt(box.width * box.height);
}

struct finger scene_finger(const struct scene *scene, struct box box, enum touch_tool tool,
                           struct point place, double target)
{
    const struct scene_traits *fixed = scene->traits;
    struct finger finger = {.x = place.x,
                            .y = place.y,
                            .radius = scene_finger_radius(scene, box),
                            .friction = fixed->finger_friction};
    if (tool == TOOL_HEAT) {
        finger.temperature = fmax(fixed->finger_temperature, 1.5 * target);
    } else if (tool == TOOL_COOL) {
        finger.temperature = fmin(COLD_FINGER, target);
    } else {
        finger.temperature = target;
        finger.friction = PUSHER_FRICTION;
        finger.force = tool == TOOL_PUSH ? fixed->finger_force : -fixed->finger_force;
    }
    return finger;
}
