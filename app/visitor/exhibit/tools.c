#include "app/visitor/exhibit/tools.h"

#include "app/visitor/exhibit/ease.h"

/* The least ratio between the temperatures of a flame or ice and of its surroundings. */
#define CONTRAST 1.5
/* So firm that the jar's block slips through the hand by less than an atom in three seconds. */
#define HAND_FRICTION 10.0
/* The pressure in front of a hand grows with its radius, so a larger one is weaker in proportion.
 */
#define LARGEST_FULL_HAND 16.0
/* The speeds in app/scenes suit boxes up to this area. In a larger one the grip must go faster. */
#define USUAL_AREA 22500.0
#define GRIP_LAG_SECONDS 0.1

double tools_radius(const struct scene *scene, struct box box, enum touch_tool tool)
{
    return scene->settings.finger_radius * sqrt(box.width * box.height) *
           (tool == TOOL_HAND ? scene->descriptor->finger.hand.reach : 1);
}

/* By ratio, because the two may differ fortyfold. */
static double blend(double fluid, double solid, double share)
{
    return fluid * pow(solid / fluid, share);
}

static struct scene_hand hand_in(const struct scene *scene, struct surroundings around)
{
    const struct scene_hand *fluid = &scene->descriptor->finger.hand.in_fluid;
    const struct scene_hand *solid = &scene->descriptor->finger.hand.in_solid;
    return (struct scene_hand){
        .speed = blend(fluid->speed, solid->speed, around.solid),
        .acceleration = blend(fluid->acceleration, solid->acceleration, around.solid),
        .drag_speed = blend(fluid->drag_speed, solid->drag_speed, around.solid),
        .plough = blend(fluid->plough, solid->plough, around.solid),
    };
}

struct finger tools_finger(const struct scene *scene, struct box box, enum touch_tool tool,
                           struct grip at, struct surroundings around)
{
    const struct scene_finger *tools = &scene->descriptor->finger;
    struct finger finger = {
        .x = at.place.x, .y = at.place.y, .radius = tools_radius(scene, box, tool)};
    if (tool == TOOL_FLAME) {
        finger.temperature = fmax(tools->flame.temperature, around.temperature * CONTRAST);
        finger.friction = tools->flame.friction;
    } else if (tool == TOOL_ICE) {
        finger.temperature = fmin(tools->ice.temperature, around.temperature / CONTRAST);
        finger.friction = tools->ice.friction;
        finger.force = -tools->ice.pull;
    } else {
        const struct scene_hand hand = hand_in(scene, around);
        const struct point drag = point_limited(at.velocity, hand.drag_speed);
        const double slip = point_distance(at.velocity, drag);
        finger.temperature = around.temperature;
        const double strength = fmin(LARGEST_FULL_HAND / finger.radius, 1);
        finger.friction = strength * HAND_FRICTION;
        /* The faster it passes, the shorter the time in which it can part the atoms. */
        finger.force = strength * hand.plough * sqrt(ease_clamp(slip / hand.speed));
        finger.vx = drag.x;
        finger.vy = drag.y;
    }
    return finger;
}

struct grip_limits tools_grip_limits(const struct scene *scene, struct box box,
                                     struct surroundings around)
{
    const struct scene_hand hand = hand_in(scene, around);
    const double size = sqrt(fmax(box.width * box.height / USUAL_AREA, 1));
    return (struct grip_limits){size * hand.speed, size * hand.acceleration,
                                GRIP_LAG_SECONDS * scene->settings.pace};
}
