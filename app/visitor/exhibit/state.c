/* Questions about the exhibit's state that more than one of its files asks. */
#include "app/visitor/exhibit/state.h"

#define CALM_SLOWDOWN 0.5

enum mode exhibit_mode(const struct exhibit *exhibit)
{
    if (exhibit->setup)
        return MODE_SETUP;
    if (exhibit->visit.active)
        return MODE_VISITOR;
    return exhibit->open || exhibit->now < exhibit->awake_until ? MODE_ATTRACT : MODE_CLOSED;
}

double exhibit_slowdown(const struct exhibit *exhibit)
{
    return exhibit->settings.exhibit_calm ? CALM_SLOWDOWN : 1;
}

unsigned exhibit_list_fingers(const struct exhibit *exhibit, struct view_finger *fingers)
{
    const struct show *show = &exhibit->show;
    const struct box box = show->start.box;
    const float radius = (float)scene_finger_radius(&show->scene, box);
    if (!exhibit->visit.active && show->cue.ghost > 0) {
        const struct point place = {show->cue.ghost_place.x * (float)box.width,
                                    show->cue.ghost_place.y * (float)box.height};
        fingers[0] = (struct view_finger){layout_from_box(&exhibit->layout, box, place), radius,
                                          show->cue.ghost, true};
        return 1;
    }
    unsigned count = 0;
    for (int i = 0; i < MAX_CONTACTS && count < MAX_FINGERS; i++) {
        const struct contact *contact = &exhibit->touch.contacts[i];
        if (contact->state == CONTACT_LIVE && contact->control == CONTROL_ATOMS)
            fingers[count++] = (struct view_finger){contact->place, radius, 1, false};
    }
    return count;
}
