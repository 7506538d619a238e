#include "app/visitor/exhibit/lens.h"

#include "app/visitor/exhibit/ease.h"

/* In the layout's units. */
#define RIM 1.5f
#define FINGERTIP 3.5f /* the least radius of a thing to be grabbed */
#define LEAST_DRAG 1.5f
#define TOP_SPEED 400.0
/* A lens that is shaken or whirled would make the picture behind it flash. So it slows down as the
 * path that it has lately wasted, by going back on itself, passes this length. */
#define SHAKE 9.0
#define SHAKE_MEMORY 0.6
#define HELD_LAG 0.04
#define HOMING_LAG 0.25

/* Between a shift and pixels, either way: `scale` is the unit or its inverse. */
static struct point rescaled(const struct layout *layout, struct point vector, float scale)
{
    return (struct point){vector.x * (layout->mirrored ? -scale : scale), vector.y * scale};
}

static struct point centre_at(const struct layout *layout, struct point shift)
{
    return point_along(rect_centre(layout->lens), rescaled(layout, shift, layout->unit), 1);
}

/* The nearest shift that leaves the whole lens in the viewport. */
static struct point confined(const struct layout *layout, struct point shift)
{
    const float margin = layout->lens.width / 2 + RIM * layout->unit;
    const struct rect room = rect_inset(layout->viewport, margin, margin);
    const struct point centre = centre_at(layout, shift);
    const struct point allowed = {CLAMP(centre.x, room.x, room.x + room.width),
                                  CLAMP(centre.y, room.y, room.y + room.height)};
    return point_along(shift, rescaled(layout, point_between(centre, allowed), 1 / layout->unit),
                       1);
}

struct rect lens_rect(const struct layout *layout, struct point shift)
{
    return rect_around(centre_at(layout, confined(layout, shift)), layout->lens.width / 2,
                       layout->lens.height / 2);
}

struct point lens_handle(const struct layout *layout, struct point shift, float radii)
{
    const struct point way = rescaled(layout, (struct point){0.66f, 0.75f}, layout->lens.width / 2);
    return point_along(rect_centre(lens_rect(layout, shift)), way, radii);
}

enum control lens_hit(const struct lens *lens, const struct sight *sight,
                      const struct layout *layout, struct box box, struct point place)
{
    if (!sight->magnifier.shown)
        return CONTROL_ATOMS;
    const struct point finger = layout_pixels(layout, place);
    const struct rect glass = lens_rect(layout, lens->shift);
    const float fingertip = FINGERTIP * layout->unit;
    if (point_distance(finger, rect_centre(glass)) < glass.width / 2 + RIM * layout->unit ||
        point_distance(finger, lens_handle(layout, lens->shift, 1.25f)) < fingertip)
        return CONTROL_LENS;
    const struct point ring =
        layout_pixels(layout, layout_from_box(layout, box, sight->magnifier.centre));
    const float radius =
        sight->magnifier.radius * layout_box_rect(layout, box).width / (float)box.width;
    return point_distance(finger, ring) < fmaxf(radius, fingertip) ? CONTROL_LENS_RING
                                                                   : CONTROL_ATOMS;
}

void lens_touch(struct lens *lens, const struct layout *layout, const struct event *event,
                const struct contact *contact)
{
    const bool theirs = lens->held_by != CONTROL_NONE && lens->finger == contact->finger;
    if (!theirs && lens->held_by != CONTROL_NONE)
        return;
    if (!theirs || event->kind == EVENT_TOUCH_DOWN) {
        lens->held_by = contact->control;
        lens->finger = contact->finger;
        lens->landing = contact->place;
        lens->grabbed_shift = lens->shift;
        lens->dragged = false;
    }
    lens->place = contact->place;
    const struct point way = layout_pixels(layout, point_between(lens->landing, lens->place));
    lens->dragged |= point_length(way) > LEAST_DRAG * layout->unit;
    if (lens->dragged && lens->held_by == CONTROL_LENS)
        lens->goal = point_along(lens->grabbed_shift, rescaled(layout, way, 1 / layout->unit), 1);
}

static void glide(struct lens *lens, const struct layout *layout, double seconds)
{
    const bool homing = lens->held_by == CONTROL_NONE && point_length(lens->goal) == 0;
    const double shake = (lens->path - point_length(lens->progress)) / SHAKE;
    const struct point way = point_between(lens->shift, confined(layout, lens->goal));
    const struct point step =
        point_limited(point_along((struct point){0}, way,
                                  ease_towards(0, 1, seconds, homing ? HOMING_LAG : HELD_LAG)),
                      seconds * TOP_SPEED / (1 + shake * shake));
    const double memory = ease_towards(1, 0, seconds, SHAKE_MEMORY);
    lens->shift = point_along(lens->shift, step, 1);
    lens->path = lens->path * memory + point_length(step);
    lens->progress = point_along(step, lens->progress, memory);
}

/* In the box, for a lens at `shift`. Where the viewport's edge stops the lens, its sight goes on
 * with the finger. */
static struct point aim(const struct lens *lens, struct point shift, const struct layout *layout,
                        struct box box)
{
    struct point place = lens->place;
    if (lens->held_by == CONTROL_LENS) {
        const struct point centre = centre_at(
            layout, point_along(shift, point_between(confined(layout, lens->goal), lens->goal), 1));
        place = (struct point){centre.x / layout->width, centre.y / layout->height};
    }
    place = layout_to_box(layout, box, place);
    return (struct point){CLAMP(place.x, 0, (float)box.width),
                          CLAMP(place.y, 0, (float)box.height)};
}

static void order_tag(struct sight *sight, struct point place, bool away)
{
    sight->order = (struct tag_order){sight->order.serial + 1, place};
    sight->away = away;
}

void lens_follow(struct lens *lens, struct sight *sight, const struct lens_facts *facts,
                 double seconds)
{
    const struct box box = facts->start->box;
    if (lens->held_by != CONTROL_NONE && !touch_is_live(facts->touch, lens->finger)) {
        if (lens->dragged)
            order_tag(sight, aim(lens, confined(facts->layout, lens->goal), facts->layout, box),
                      true);
        lens->held_by = CONTROL_NONE;
    }
    /* The tagged molecule may have flown off as steam, and the rings form in the depths. */
    const bool freezes = facts->solid > 0;
    const bool misses_rings =
        facts->start->substance->swells && freezes && !sight->froze && sight->magnifier.shown &&
        point_distance(sight->magnifier.centre, magnifier_home(facts->start)) >
            sight->magnifier.radius;
    sight->froze = freezes;
    if (sight->away ? !facts->visitor : misses_rings)
        order_tag(sight, magnifier_home(facts->start), false);
    const bool held = lens->held_by != CONTROL_NONE;
    if (!held && !sight->away)
        lens->goal = (struct point){0};
    glide(lens, facts->layout, seconds);

    /* In a liquid the neighbours wander too, and to leave their drift out would hide much of that.
     */
    struct tag tag = *facts->tag;
    const double firmness = fmin(2 * facts->solid, 1);
    tag.drift = point_along((struct point){0}, tag.drift, firmness);
    if (held && lens->dragged && sight->magnifier.shown) {
        magnifier_aim(&sight->magnifier, aim(lens, lens->shift, facts->layout, box), seconds);
        /* A fluid's atoms rush past a lens that is held still. */
        sight->magnifier.veil = fmaxf(sight->magnifier.veil, 1 - (float)firmness);
    } else if (tag.serial != sight->order.serial) {
        magnifier_aim(&sight->magnifier, sight->order.place, seconds);
    } else {
        magnifier_follow(&sight->magnifier, box, &tag, seconds);
    }
}
