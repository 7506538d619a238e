#include "app/visitor/exhibit/tools.h"

#include <math.h>

#define ICE_TEMPERATURE 0.02
#define HAND_FRICTION 0.2 /* takes back its work, yet lets it carry atoms along */

double tools_radius(const struct scene *scene, struct box box)
{
    return scene->settings.finger_radius * sqrt(box.width * box.height);
}

struct finger tools_finger(const struct scene *scene, struct box box, enum touch_tool tool,
                           struct point place, double target)
{
    const struct scene_finger *fixed = &scene->descriptor->finger;
    struct finger finger = {.x = place.x,
                            .y = place.y,
                            .radius = tools_radius(scene, box),
                            .friction = fixed->friction};
    if (tool == TOOL_FLAME) {
        finger.temperature = fmax(fixed->temperature, 1.5 * target);
    } else if (tool == TOOL_ICE) {
        finger.temperature = fmin(ICE_TEMPERATURE, target);
    } else {
        finger.temperature = target;
        finger.friction = HAND_FRICTION;
        finger.force = fixed->force;
    }
    return finger;
}
