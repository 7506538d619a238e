/* Turns what a device reported into what the visitor meant, by the settings that the set-up learns.
 * Pure. */
#pragma once

#include "app/base/event.h"
#include "app/kiosk/platform/input.h"
#include "app/settings/settings.h"

enum { DETENTS_PER_TURN = 24 };

/* Fractions of a panel, a screen or a picture, from its top left. */
struct place {
    double x, y;
};

/* Starts zeroed. */
struct controls {
    double part_of_detent;
};

/* False if the input means nothing to a visitor. Leaves the event's time alone. */
bool controls_translate(struct controls *controls, const struct settings *settings,
                        const struct input *input, struct event *event);

/* Where a place in the picture lies on the unrotated screen. */
struct place controls_picture_to_screen(enum display_rotation rotation, struct place place);

/* Finds the [touch] calibration that takes each of `touched`, on the panel, closest to its `wanted`
 * on the screen. Returns the worst miss: INFINITY if the touches lie on one line. */
double controls_fit_calibration(const struct place *touched, const struct place *wanted, int count,
                                double calibration[6]);
