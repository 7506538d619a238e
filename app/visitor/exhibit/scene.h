/* The scenes as data: what the settings leave fixed, the scales, and how the atoms are laid out. */
#pragma once

#include "app/physics/engine.h"
#include "app/visitor/exhibit/view.h"

#define SCENE_TIME_STEP 0.01

/* Where a measure passes from one phase to the next. Between the two it is changing. */
struct phase_border {
    double low, high;
};

struct scene_traits {
    bool starts_as_block;     /* else scattered */
    double first_temperature; /* of the atoms */
    double first_target;      /* kept within the knob's range */
    bool logarithmic;         /* the thermometer's scale */
    enum plot_kind plot;
    bool has_challenge;
    struct phase_border order; /* of stats.ordered_fraction: liquid below, solid above */
    struct phase_border bonds; /* of stats.bonds: gas below, liquid above */
    double finger_temperature, finger_friction, finger_force;
};

struct scene {
    enum exhibit_scene id;
    const struct scene_traits *traits;
    struct scene_settings settings; /* its atoms follow [simulation] atoms */
};

/* One start of a scene: all that is fixed for an engine's life. */
struct stage {
    uint64_t serial; /* differs for each start */
    enum exhibit_scene scene;
    struct box box;
    uint32_t atoms;
    double gravity;
    bool block;
    double first_temperature;
    uint64_t seed;
};

struct scene scene_get(const struct settings *settings, enum exhibit_scene id);
bool scene_has_walls(const struct scene *scene);
/* At the hot end of the scene's speed colours. */
float scene_top_speed(const struct scene *scene);

/* The knob's travel and the thermometer's level both run from 0, cold, to 1, hot. The knob's steps
 * are finest where most happens. The thermometer's scale is smooth instead: stretching it round
 * the melting point would hide the pause there. All of these clamp. */
double scene_travel(const struct scene *scene, double temperature);
double scene_temperature_at_travel(const struct scene *scene, double travel);
double scene_level(const struct scene *scene, double temperature);
double scene_temperature_at_level(const struct scene *scene, double level);
double scene_clamp(const struct scene *scene, double temperature);

/* `aspect` is width over height; `size` is the share of the scene's atoms to use. Leaves the serial
 * and the seed at zero. */
struct stage scene_stage(const struct scene *scene, double aspect, double size);
/* Release the result with system_finish. */
struct system stage_atoms(const struct stage *stage);

/* The thermostat at `target`, with no fingers. */
struct drive scene_drive(const struct scene *scene, double target, double measured);
/* In the box's units. */
double scene_finger_radius(const struct scene *scene, struct box box);
struct finger scene_finger(const struct scene *scene, struct box box, enum touch_tool tool,
                           struct point place, double target);
