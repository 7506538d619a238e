/* What the flame, the ice and the hand do to the atoms of a scene. */
#pragma once

#include "app/visitor/exhibit/grip.h"
#include "app/visitor/exhibit/scene.h"

/* The atoms as a whole. */
struct surroundings {
    double temperature;
    double solid; /* from 0 for a fluid to 1 for a solid */
};

/* In the box's units. */
double tools_radius(const struct scene *scene, struct box box, enum touch_tool tool);
/* Only the hand uses the velocity. */
struct finger tools_finger(const struct scene *scene, struct box box, enum touch_tool tool,
                           struct grip at, struct surroundings around);
struct grip_limits tools_grip_limits(const struct scene *scene, struct box box,
                                     struct surroundings around);
