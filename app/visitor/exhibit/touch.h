/* The fingers on the screen, less those that are really dirt, water or a fault. */
#pragma once

#include "app/visitor/exhibit/event.h"
#include "app/visitor/exhibit/intent.h"
#include "app/visitor/exhibit/view.h"

/* More than act on the atoms, so that stuck ones take nobody's place. */
enum { MAX_CONTACTS = 32 };

enum contact_state { CONTACT_FREE, CONTACT_LIVE, CONTACT_STUCK };

struct contact {
    enum contact_state state;
    int finger;
    enum control control; /* what it landed on, and holds until it lifts */
    enum touch_tool tool; /* likewise kept from its landing */
    struct point place;
    struct point anchor; /* where it last clearly moved to, and when */
    time_us anchored;
};

/* Starts zeroed. */
struct touch {
    struct contact contacts[MAX_CONTACTS];
    struct point last_landing;
    unsigned landings; /* in a row at that place */
};

struct touch_change {
    enum intent intent;
    const struct contact *contact; /* a live one that landed or moved, else NULL */
    struct point from, place;
};

/* `under` is the control at the event's place, and `tool` the one that is chosen. */
struct touch_change touch_handle(struct touch *touch, const struct event *event, enum control under,
                                 enum touch_tool tool);
bool touch_is_live(const struct touch *touch, int finger);
/* Gives up on a finger until it moves. */
void touch_drop(struct touch *touch, int finger);
/* Gives up on each contact that has been still since `since`. True if there was one. */
bool touch_drop_still(struct touch *touch, time_us since);
/* Other input shows that a person is there, whose taps are welcome however alike. */
void touch_trust(struct touch *touch);
