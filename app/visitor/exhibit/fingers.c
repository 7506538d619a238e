#include "app/visitor/exhibit/fingers.h"

#include "app/visitor/exhibit/ease.h"
#include "app/visitor/exhibit/tools.h"

/* A grip that is behind its finger when that lifts goes on for up to this long, and lets go while
 * it is still moving. So what it holds can be flung. */
#define FOLLOW_THROUGH SECONDS(0.35)
#define LET_GO_WITHIN 0.5 /* of the hand's radius, from where its finger lifted */
#define APART 1.5         /* in the same radii: hands further apart hold different atoms */

static float radius_of(const struct show *show, enum touch_tool tool)
{
    return (float)tools_radius(&show->scene, show->start.box, tool);
}

static struct point in_box(const struct exhibit *exhibit, struct point place)
{
    return layout_to_box(&exhibit->layout, exhibit->show.start.box, place);
}

static struct point on_screen(const struct exhibit *exhibit, struct point place)
{
    return layout_from_box(&exhibit->layout, exhibit->show.start.box, place);
}

static bool ghost_is_out(const struct exhibit *exhibit)
{
    return !exhibit->visit.active && exhibit->show.cue.ghost > 0;
}

/* The finger of the contact with this index, if it is on the atoms. The ghost takes the first. */
static bool find_finger(const struct exhibit *exhibit, int index, struct view_finger *finger)
{
    const struct show *show = &exhibit->show;
    const struct contact *contact = &exhibit->touch.contacts[index];
    const bool ghost = ghost_is_out(exhibit);
    if (ghost ? index > 0 : contact->state != CONTACT_LIVE || contact->control != CONTROL_ATOMS)
        return false;
    *finger = (struct view_finger){.place = contact->place, .opacity = 1, .tool = contact->tool};
    if (ghost) {
        const struct point place = {show->cue.ghost_place.x * (float)show->start.box.width,
                                    show->cue.ghost_place.y * (float)show->start.box.height};
        *finger = (struct view_finger){on_screen(exhibit, place), .opacity = show->cue.ghost,
                                       .ghost = true, .tool = show->cue.ghost_tool};
    }
    const struct hand *hand = &show->hands[index];
    const bool grips = finger->tool == TOOL_HAND && hand->until > exhibit->now;
    finger->radius = radius_of(show, finger->tool);
    finger->grip = grips ? on_screen(exhibit, hand->grip.place) : finger->place;
    return true;
}

unsigned fingers_list(const struct exhibit *exhibit, struct view_finger *fingers)
{
    unsigned count = 0;
    for (int i = 0; i < MAX_CONTACTS && count < MAX_FINGERS; i++)
        count += find_finger(exhibit, i, &fingers[count]);
    return count;
}

/* The grip stays in the box, wherever the finger goes. */
static void hold(struct exhibit *exhibit, struct hand *hand, time_us now, struct point place)
{
    const struct box box = exhibit->show.start.box;
    place = in_box(exhibit, place);
    hand->finger =
        (struct point){CLAMP(place.x, 0, (float)box.width), CLAMP(place.y, 0, (float)box.height)};
    if (hand->until <= now)
        hand->grip = (struct grip){.place = hand->finger};
    hand->until = now + FOLLOW_THROUGH;
}

void fingers_touch(struct exhibit *exhibit, const struct event *event,
                   const struct touch_change *change)
{
    struct show *show = &exhibit->show;
    const enum touch_tool tool = change->contact->tool;
    struct hand *hand = &show->hands[change->contact - exhibit->touch.contacts];
    if (event->kind == EVENT_TOUCH_DOWN)
        hand->until = 0;
    if (tool == TOOL_HAND)
        hold(exhibit, hand, event->time, change->place);
    else
        track_add(&show->track, event->time, tool, in_box(exhibit, change->from),
                  in_box(exhibit, change->place), radius_of(show, tool));
}

static struct surroundings surroundings(const struct show *show)
{
    return (struct surroundings){
        /* Never above the target, or a hand would keep the heat that its own work has made. */
        .temperature = fmin(show->target, show->gauge.heat.now),
        .solid = show_solidity(show),
    };
}

void fingers_follow(struct exhibit *exhibit, double seconds)
{
    struct show *show = &exhibit->show;
    const time_us now = exhibit->now;
    const struct grip_limits limits =
        tools_grip_limits(&show->scene, show->start.box, surroundings(show));
    for (int i = 0; i < MAX_CONTACTS; i++) {
        struct hand *hand = &show->hands[i];
        struct view_finger finger;
        const bool down = find_finger(exhibit, i, &finger);
        if (down && !finger.ghost)
            rings_touch(&show->rings, now, finger);
        if (down && finger.tool == TOOL_HAND && finger.opacity == 1)
            hold(exhibit, hand, now, finger.place);
        else if (point_distance(hand->grip.place, hand->finger) <
                 LET_GO_WITHIN * radius_of(show, TOOL_HAND))
            hand->until = 0;
        if (hand->until > now)
            grip_follow(&hand->grip, hand->finger, limits, seconds * show->scene.settings.pace);
    }
}

/* A flame reaches through a jar's wall. Beyond a periodic box's edge, it would act on the far side.
 */
static void add_finger(const struct show *show, struct drive *drive, enum touch_tool tool,
                       struct grip at)
{
    const struct box box = show->start.box;
    const double reach = box.walls || tool == TOOL_HAND ? radius_of(show, tool) : 0;
    const bool reaches = fabs(at.place.x - box.width / 2) <= box.width / 2 + reach &&
                         fabs(at.place.y - box.height / 2) <= box.height / 2 + reach;
    if (reaches && drive->finger_count < MAX_FINGERS)
        drive->fingers[drive->finger_count++] =
            tools_finger(&show->scene, box, tool, at, surroundings(show));
}

/* How many hands hold the same atoms as this one, itself included. */
static double crowd_at(const struct exhibit *exhibit, struct point place)
{
    const struct show *show = &exhibit->show;
    const double apart = APART * radius_of(show, TOOL_HAND);
    double crowd = 0;
    for (const struct hand *hand = show->hands; hand < show->hands + MAX_CONTACTS; hand++)
        if (hand->until > exhibit->now)
            crowd += fmax(1 - point_distance(hand->grip.place, place) / apart, 0);
    return crowd;
}

/* The disc stands still during the steps, so it goes where the grip is halfway through them. */
static void add_hand(const struct exhibit *exhibit, struct drive *drive, int index, double seconds)
{
    const struct show *show = &exhibit->show;
    const double halfway = seconds / 2 * exhibit_slowdown(exhibit) * show->scene.settings.pace;
    struct grip grip = show->hands[index].grip;
    grip.place = point_along(grip.place, grip.velocity, halfway);
    const unsigned added = drive->finger_count;
    if (show->hands[index].until > exhibit->now)
        add_finger(show, drive, TOOL_HAND, grip);
    if (drive->finger_count == added)
        return;
    /* Hands in one place share one strength. Ten together could press atoms into each other. */
    const double crowd = crowd_at(exhibit, show->hands[index].grip.place);
    drive->fingers[added].friction /= crowd;
    drive->fingers[added].force /= crowd;
}

/* Fingers that are down come first, in the view's order; then what lifted ones have left. */
void fingers_drive(const struct exhibit *exhibit, double seconds, struct drive *drive)
{
    const struct show *show = &exhibit->show;
    struct view_finger finger;
    for (int i = 0; i < MAX_CONTACTS; i++) {
        if (!find_finger(exhibit, i, &finger) || finger.opacity < 1)
            continue;
        if (finger.tool == TOOL_HAND)
            add_hand(exhibit, drive, i, seconds);
        else
            add_finger(show, drive, finger.tool,
                       (struct grip){.place = in_box(exhibit, finger.place)});
    }
    for (int i = 0; i < MAX_CONTACTS; i++)
        if (!find_finger(exhibit, i, &finger))
            add_hand(exhibit, drive, i, seconds);
    for (int i = 0; i < MAX_FINGERS; i++) {
        const struct mark mark = show->track.marks[i];
        if (mark.until > exhibit->now)
            add_finger(show, drive, mark.tool, (struct grip){.place = mark.place});
    }
}

void fingers_view(const struct exhibit *exhibit, struct view *view)
{
    view->tool = exhibit->tool;
    view->finger_count = fingers_list(exhibit, view->fingers);
    view->lifted_count = rings_list(&exhibit->show.rings, exhibit->now, view->lifted);
}

/* A finger's work is surest near its middle. What a flame melts shows only a moment later, so that
 * is looked for at the oldest mark of its track. */
struct finger exhibit_probe(const struct exhibit *exhibit)
{
    struct view_finger fingers[MAX_FINGERS];
    if (fingers_list(exhibit, fingers) == 0)
        return (struct finger){0};
    struct point place = in_box(exhibit, fingers[0].place);
    for (int i = 0; i < MAX_FINGERS && fingers[0].tool == TOOL_FLAME; i++) {
        const struct mark mark = exhibit->show.track.marks[i];
        if (mark.until > exhibit->now && mark.tool == TOOL_FLAME)
            place = mark.place;
    }
    return (struct finger){.x = place.x, .y = place.y, .radius = 0.6 * fingers[0].radius};
}
