/* A scene under the museum's settings: its scales, how its atoms are laid out, and what acts on
 * them. */
#pragma once

#include "app/physics/engine.h"
#include "app/visitor/exhibit/snapshot.h"
#include "app/visitor/exhibit/view.h"

struct scene {
    enum scene_id id;
    const struct scene_descriptor *descriptor;
    struct scene_settings settings; /* its atoms follow [simulation] atoms */
};

/* One start of a scene: all that is fixed for an engine's life. */
struct scene_start {
    uint64_t serial; /* differs for each start */
    enum scene_id scene;
    struct box box;
    uint32_t atoms;
    const struct substance *substance;
    double gravity;
    bool block;
    double first_temperature;
    double warm_up; /* simulated time to pass at that temperature before the first picture */
    uint64_t seed;
    struct snapshot snapshot; /* of the atoms to go on with; none for fresh ones */
};

struct scene scene_get(const struct settings *settings, enum scene_id id);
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
struct scene_start scene_plan_start(const struct scene *scene, double aspect, double size);
/* Release the result with system_finish. */
struct system scene_start_atoms(const struct scene_start *start);

/* The thermostat at `target`, with no fingers. */
struct drive scene_drive(const struct scene *scene, double target, double measured);
