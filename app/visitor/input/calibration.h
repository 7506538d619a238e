/* A touch's way from the panel that felt it, over the screen beneath, to the turned picture. */
#pragma once

#include "app/settings/settings.h"

/* Fractions of a panel, a screen or a picture, from its top left. */
struct place {
    double x, y;
};

/* `matrix` is [touch] calibration. */
struct place calibration_panel_to_screen(const double *matrix, struct place raw);
struct place calibration_screen_to_picture(enum display_rotation rotation, struct place place);
/* Where a place in the picture lies on the unrotated screen. */
struct place calibration_picture_to_screen(enum display_rotation rotation, struct place place);

/* Finds the [touch] calibration that takes each of `touched`, on the panel, closest to its `wanted`
 * on the screen. Returns the worst miss: INFINITY if the touches lie on one line. */
double calibration_fit(const struct place *touched, const struct place *wanted, int count,
                       double calibration[6]);
