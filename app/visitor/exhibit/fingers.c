#include "app/visitor/exhibit/fingers.h"

#include "app/visitor/exhibit/tools.h"

void fingers_touch(struct exhibit *exhibit, time_us now, const struct touch_change *change)
{
    struct show *show = &exhibit->show;
    const struct layout *layout = &exhibit->layout;
    const struct box box = show->start.box;
    track_add(&show->track, now, change->contact->tool, layout_to_box(layout, box, change->from),
              layout_to_box(layout, box, change->place), (float)tools_radius(&show->scene, box));
}

static bool ghost_is_out(const struct exhibit *exhibit)
{
    return !exhibit->visit.active && exhibit->show.cue.ghost > 0;
}

unsigned fingers_list(const struct exhibit *exhibit, struct view_finger *fingers)
{
    const struct show *show = &exhibit->show;
    const struct box box = show->start.box;
    const float radius = (float)tools_radius(&show->scene, box);
    if (ghost_is_out(exhibit)) {
        const struct point place = {show->cue.ghost_place.x * (float)box.width,
                                    show->cue.ghost_place.y * (float)box.height};
        fingers[0] = (struct view_finger){layout_from_box(&exhibit->layout, box, place), radius,
                                          show->cue.ghost, true, show->cue.ghost_tool};
        return 1;
    }
    unsigned count = 0;
    for (int i = 0; i < MAX_CONTACTS && count < MAX_FINGERS; i++) {
        const struct contact *contact = &exhibit->touch.contacts[i];
        if (contact->state == CONTACT_LIVE && contact->control == CONTROL_ATOMS)
            fingers[count++] =
                (struct view_finger){contact->place, radius, 1, false, contact->tool};
    }
    return count;
}

void fingers_follow(struct exhibit *exhibit)
{
    struct view_finger fingers[MAX_FINGERS];
    const unsigned count = fingers_list(exhibit, fingers);
    for (unsigned i = 0; i < count && !fingers[i].ghost; i++)
        rings_touch(&exhibit->show.rings, exhibit->now, fingers[i]);
}

static void add_finger(const struct show *show, struct drive *drive, enum touch_tool tool,
                       struct point place)
{
    const struct box box = show->start.box;
    const bool inside =
        place.x >= 0 && place.x <= box.width && place.y >= 0 && place.y <= box.height;
    if (inside && drive->finger_count < MAX_FINGERS)
        drive->fingers[drive->finger_count++] =
            tools_finger(&show->scene, box, tool, place, show->target);
}

void fingers_drive(const struct exhibit *exhibit, struct drive *drive)
{
    const struct show *show = &exhibit->show;
    struct view_finger fingers[MAX_FINGERS];
    const unsigned count = fingers_list(exhibit, fingers);
    for (unsigned i = 0; i < count; i++)
        if (fingers[i].opacity == 1)
            add_finger(show, drive, fingers[i].tool,
                       layout_to_box(&exhibit->layout, show->start.box, fingers[i].place));
    for (const struct mark *mark = show->track.marks; mark < show->track.marks + MAX_FINGERS;
         mark++)
        if (mark->until > exhibit->now)
            add_finger(show, drive, mark->tool, mark->place);
}

void fingers_view(const struct exhibit *exhibit, struct view *view)
{
    view->tool = ghost_is_out(exhibit) ? exhibit->show.cue.ghost_tool : exhibit->tool;
    view->finger_count = fingers_list(exhibit, view->fingers);
    view->lifted_count = rings_list(&exhibit->show.rings, exhibit->now, view->lifted);
}
