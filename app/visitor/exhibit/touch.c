#include "app/visitor/exhibit/touch.h"

#include "app/visitor/exhibit/ease.h"

#define JITTER 0.015f    /* of the screen */
#define MOST_LANDINGS 30 /* at one place; a drop of water taps for hours */

static struct contact *find(struct touch *touch, int finger)
{
    for (int i = 0; i < MAX_CONTACTS; i++)
        if (touch->contacts[i].state != CONTACT_FREE && touch->contacts[i].finger == finger)
            return &touch->contacts[i];
    return NULL;
}

/* A free place, or else that of the contact that has been still for longest. */
static struct contact *make_room(struct touch *touch)
{
    struct contact *stillest = &touch->contacts[0];
    for (int i = 0; i < MAX_CONTACTS; i++) {
        struct contact *contact = &touch->contacts[i];
        if (contact->state == CONTACT_FREE)
            return contact;
        if (contact->anchored < stillest->anchored)
            stillest = contact;
    }
    return stillest;
}

static struct touch_change land(struct touch *touch, struct contact *contact)
{
    if (point_distance(contact->place, touch->last_landing) > JITTER) {
        touch->last_landing = contact->place;
        touch->landings = 0;
    }
    if (touch->landings == MOST_LANDINGS) {
        contact->state = CONTACT_STUCK;
        return (struct touch_change){.intent = INTENT_FAULT};
    }
    touch->landings++;
    return (struct touch_change){INTENT_POSSIBLE, contact, contact->place, contact->place};
}

static struct touch_change move(struct contact *contact, struct point place, time_us now)
{
    struct touch_change change = {.intent = INTENT_NONE, .from = contact->place, .place = place};
    contact->place = place;
    if (point_distance(place, contact->anchor) > JITTER) {
        contact->state = CONTACT_LIVE;
        contact->anchor = place;
        contact->anchored = now;
        change.intent = INTENT_CERTAIN;
    }
    change.contact = contact->state == CONTACT_LIVE ? contact : NULL;
    return change;
}

struct touch_change touch_handle(struct touch *touch, const struct event *event, enum control under,
                                 enum touch_tool tool)
{
    const struct point place = {(float)ease_clamp(event->x), (float)ease_clamp(event->y)};
    struct contact *contact = find(touch, event->finger);
    if (event->kind == EVENT_TOUCH_DOWN) {
        contact = contact ? contact : make_room(touch);
        *contact =
            (struct contact){CONTACT_LIVE, event->finger, under, tool, place, place, event->time};
        return land(touch, contact);
    }
    if (!contact)
        return (struct touch_change){.intent = INTENT_NONE};
    if (event->kind == EVENT_TOUCH_MOVE)
        return move(contact, place, event->time);

    const bool lifted = event->kind == EVENT_TOUCH_UP && contact->state == CONTACT_LIVE;
    contact->state = CONTACT_FREE;
    return (struct touch_change){.intent = lifted ? INTENT_CERTAIN : INTENT_NONE,
                                 .place = contact->place};
}

bool touch_is_live(const struct touch *touch, int finger)
{
    for (int i = 0; i < MAX_CONTACTS; i++)
        if (touch->contacts[i].state == CONTACT_LIVE && touch->contacts[i].finger == finger)
            return true;
    return false;
}

void touch_drop(struct touch *touch, int finger)
{
    struct contact *contact = find(touch, finger);
    if (contact)
        contact->state = CONTACT_STUCK;
}

bool touch_drop_still(struct touch *touch, time_us since)
{
    bool dropped = false;
    for (int i = 0; i < MAX_CONTACTS; i++) {
        struct contact *contact = &touch->contacts[i];
        if (contact->state == CONTACT_LIVE && contact->anchored <= since) {
            contact->state = CONTACT_STUCK;
            dropped = true;
        }
    }
    return dropped;
}

void touch_trust(struct touch *touch)
{
    touch->landings = 0;
}
