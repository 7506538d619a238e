#include "app/visitor/exhibit/rings.h"

#include "app/visitor/exhibit/ease.h"

#define FADE SECONDS(1.5)
#define SAME_PLACE 0.04f /* of the picture: a finger that moves less takes its ring along */

void rings_touch(struct rings *rings, time_us now, struct view_finger finger)
{
    struct ring *chosen = &rings->rings[0];
    for (struct ring *ring = chosen; ring < rings->rings + MAX_FINGERS; ring++) {
        if (ring->until > now && ring->finger.tool == finger.tool &&
            point_distance(ring->finger.grip, finger.grip) < SAME_PLACE) {
            chosen = ring;
            break;
        }
        if (ring->until < chosen->until)
            chosen = ring;
    }
    *chosen = (struct ring){finger, now + FADE};
}

unsigned rings_list(const struct rings *rings, time_us now, struct view_finger *fading)
{
    unsigned count = 0;
    for (const struct ring *ring = rings->rings; ring < rings->rings + MAX_FINGERS; ring++) {
        if (ring->until <= now || ring->until == now + FADE)
            continue;
        fading[count] = ring->finger;
        fading[count].place = ring->finger.grip;
        fading[count++].opacity = (float)(ring->until - now) / (float)FADE;
    }
    return count;
}
