#include "app/visitor/exhibit/magnifier.h"

#include <string.h>

#include "app/visitor/exhibit/ease.h"

#define LENS_RADIUS 3.5f /* a few dozen atoms */
#define FREE_RADIUS 0.8  /* the atom roams this far before the lens follows */
#define FAR_RADIUS 1.6   /* and never further than this */
#define FOLLOW_LAG 0.35
/* The lens's own speed, in diameters a second, over which its veil closes, and how fast it does. */
#define CALM_SPEED 2.0
#define RUSHING_SPEED 6.0
#define VEIL_LAG 0.15
#define UNVEIL_LAG 1.0

uint32_t magnifier_choose_atom(const struct system *system)
{
    double x = 0;
    double y = 0;
    for (uint32_t i = 0; i < system->count; i++) {
        x += system->atoms[i].x / system->count;
        y += system->atoms[i].y / system->count;
    }
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < system->count; i++) {
        const double distance = fabs(system->atoms[i].x - x) + fabs(system->atoms[i].y - y);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static double wrap(double place, double size)
{
    return place - size * floor(place / size);
}

static void follow_veil(struct magnifier *magnifier, double moved, double seconds)
{
    if (seconds <= 0)
        return;
    const double rush = (moved / seconds - CALM_SPEED) / (RUSHING_SPEED - CALM_SPEED);
    const double wanted = fmin(fmax(rush, 0), 1);
    magnifier->veil = (float)ease_towards(magnifier->veil, wanted, seconds,
                                          wanted > magnifier->veil ? VEIL_LAG : UNVEIL_LAG);
}

void magnifier_follow(struct magnifier *magnifier, struct box box, uint32_t index, sprite atom,
                      double seconds)
{
    const double x = atom.x * 0x1p-32 * box.width;
    const double y = atom.y * 0x1p-32 * box.height;
    if (!magnifier->shown)
        *magnifier = (struct magnifier){
            .shown = true, .atom = index, .centre = {(float)x, (float)y}, .radius = LENS_RADIUS};

    double dx = x - magnifier->centre.x;
    double dy = y - magnifier->centre.y;
    if (!box.walls) {
        dx = remainder(dx, box.width);
        dy = remainder(dy, box.height);
    }
    const double distance = fmax(hypot(dx, dy), FREE_RADIUS);
    const double kept =
        fmin(ease_towards(distance, FREE_RADIUS, seconds, FOLLOW_LAG), FAR_RADIUS) / distance;
    magnifier->centre = (struct point){(float)wrap(x - dx * kept, box.width),
                                       (float)wrap(y - dy * kept, box.height)};
    follow_veil(magnifier, distance * (1 - kept), seconds);

    struct point *trail = magnifier->trail;
    if (magnifier->trail_count == TRAIL_POINTS)
        memmove(trail, trail + 1, --magnifier->trail_count * sizeof *trail);
    for (uint32_t i = 0; i < magnifier->trail_count; i++) {
        trail[i].x -= (float)(dx * (1 - kept));
        trail[i].y -= (float)(dy * (1 - kept));
    }
    trail[magnifier->trail_count++] = (struct point){(float)(dx * kept), (float)(dy * kept)};
}
