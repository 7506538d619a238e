/* What the flame, the ice and the hand do to the atoms of a scene. */
#pragma once

#include "app/visitor/exhibit/scene.h"

/* In the box's units. */
double tools_radius(const struct scene *scene, struct box box);
/* `place` is in the box, and `target` is the thermostat's temperature. */
struct finger tools_finger(const struct scene *scene, struct box box, enum touch_tool tool,
                           struct point place, double target);
