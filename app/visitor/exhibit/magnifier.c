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

struct point magnifier_home(const struct scene_start *start)
{
    const float in_block = start->substance->swells ? 0.19f : 0.3f; /* ice lies flat */
    return (struct point){0.63f * (float)start->box.width,
                          (start->block ? in_block : 0.45f) * (float)start->box.height};
}

struct point magnifier_way(struct box box, struct point from, struct point to)
{
    const struct point way = point_between(from, to);
    return box.walls ? way
                     : (struct point){remainderf(way.x, (float)box.width),
                                      remainderf(way.y, (float)box.height)};
}

static float wrap(float place, double size)
{
    return (float)(place - size * floor(place / size));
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

void magnifier_follow(struct magnifier *magnifier, struct box box, const struct tag *tag,
                      double seconds)
{
    if (!magnifier->shown)
        *magnifier = (struct magnifier){.shown = true, .centre = tag->place, .radius = LENS_RADIUS};
    if (magnifier->atom != tag->index)
        magnifier->trail_count = 0;
    magnifier->atom = tag->index;

    const struct point way = magnifier_way(box, magnifier->centre, tag->place);
    const double distance = fmax(point_length(way), FREE_RADIUS);
    const double kept =
        fmin(ease_towards(distance, FREE_RADIUS, seconds, FOLLOW_LAG), FAR_RADIUS) / distance;
    const struct point centre = point_along(magnifier->centre, way, 1 - kept);
    magnifier->centre =
        box.walls ? centre : (struct point){wrap(centre.x, box.width), wrap(centre.y, box.height)};
    const struct point passing = point_along(tag->drift, way, kept - 1); /* as seen in the lens */
    /* Nothing rushes past a lens that stands still, or past one that goes along with a block. */
    follow_veil(magnifier, fmin(distance * (1 - kept), point_length(passing)), seconds);

    struct point *trail = magnifier->trail;
    if (magnifier->trail_count == TRAIL_POINTS)
        memmove(trail, trail + 1, --magnifier->trail_count * sizeof *trail);
    for (uint32_t i = 0; i < magnifier->trail_count; i++)
        trail[i] = point_along(trail[i], passing, 1);
    trail[magnifier->trail_count++] = point_along((struct point){0}, way, kept);
}

void magnifier_aim(struct magnifier *magnifier, struct point place, double seconds)
{
    /* A finger can jump, and then the veil has no time to close by itself. */
    const float moved = point_distance(magnifier->centre, place);
    follow_veil(magnifier, moved, seconds);
    magnifier->veil = fmaxf(magnifier->veil, fminf(moved / LENS_RADIUS, 1));
    magnifier->centre = place;
    magnifier->atom = UINT32_MAX;
    magnifier->trail_count = 0;
}
