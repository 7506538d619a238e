/* The magnifier in a visitor's hand. Dragged by its lens, it shows what is under the lens; dragged
 * by the ring round the atoms that it shows, it looks there and the lens stays put. Let go, it tags
 * the nearest atom. It goes home when the visitor leaves or the atoms change. */
#pragma once

#include "app/visitor/exhibit/layout.h"
#include "app/visitor/exhibit/magnifier.h"
#include "app/visitor/exhibit/touch.h"

/* Starts zeroed. Shifts are in the layout's units, as lens_rect takes them. */
struct lens {
    struct point shift, goal;
    enum control held_by; /* CONTROL_LENS, CONTROL_LENS_RING or CONTROL_NONE */
    int finger;
    struct point landing, place; /* of that finger */
    struct point grabbed_shift;  /* when it landed */
    bool dragged;                /* it has clearly moved since */
    /* Of the lens, lately: how far it has travelled, and where that has got it. */
    double path;
    struct point progress;
};

/* What it looks at. Starts zeroed with each scene's atoms. */
struct sight {
    struct magnifier magnifier;
    struct tag_order order;
    bool froze; /* at the last look */
    bool away;  /* a visitor has chosen where it looks */
};

struct lens_facts {
    const struct layout *layout;
    const struct scene_start *start;
    const struct touch *touch;
    const struct tag *tag;
    double solid; /* from 0 for a fluid to 1 for a solid */
    bool visitor;
};

/* The square round the lens. `shift` is from its home, across in the direction of reading. */
struct rect lens_rect(const struct layout *layout, struct point shift);
/* A point on the line from the lens's centre through its handle, so many radii out. */
struct point lens_handle(const struct layout *layout, struct point shift, float radii);

/* For a place in the viewport: CONTROL_LENS, CONTROL_LENS_RING or CONTROL_ATOMS. */
enum control lens_hit(const struct lens *lens, const struct sight *sight,
                      const struct layout *layout, struct box box, struct point place);
/* A finger on either has landed or moved. The first keeps the magnifier until it lifts. */
void lens_touch(struct lens *lens, const struct layout *layout, const struct event *event,
                const struct contact *contact);
/* Once for each sample. */
void lens_follow(struct lens *lens, struct sight *sight, const struct lens_facts *facts,
                 double seconds);
