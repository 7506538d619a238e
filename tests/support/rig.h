/* The exhibit alone: a virtual clock, and made-up measurements in place of atoms. */
#pragma once

#include "app/visitor/exhibit/exhibit.h"
#include "app/visitor/exhibit/layout.h"

struct rig {
    struct settings settings;
    struct exhibit *exhibit;
    struct layout layout;
    struct sample sample; /* handed to every frame; a cold solid at first */
    struct view view;     /* of the last frame */
    time_us now;
};

/* At 1920x1080, with "section.key=value" settings ended by NULL, one second after the start. */
struct rig *rig_create(void **state, ...) G_GNUC_NULL_TERMINATED;
/* A cmocka teardown for a test that left its rig in `*state`. */
int rig_teardown(void **state);

/* Frames of 20 ms; at least one. */
void rig_run(struct rig *rig, double seconds);
/* Each of these sends its input and runs one frame. */
void rig_send(struct rig *rig, struct event event);
void rig_turn(struct rig *rig, int detents);
void rig_touch(struct rig *rig, enum event_kind kind, int finger, struct point place);
void rig_tap(struct rig *rig, enum control control);

/* Make the measurements a hot liquid's or a cold solid's, and run until the exhibit agrees. */
void rig_melt(struct rig *rig);
void rig_freeze(struct rig *rig);

/* Takes the finished session, and says whether there was one. */
bool rig_counted(struct rig *rig);

#define rig_test(test) cmocka_unit_test_teardown(test, rig_teardown)
