/* WCAG 2.3.1, the general and the red flash thresholds, on a run of pictures.
 *
 * A transition is a change in luminance of 0.1 or more, against the one before, whose darker side
 * is under 0.8. A spot flashes when it makes more than six in a second. The rule is broken where
 * spots flash together over a quarter of a field, which is a third of the screen each way. */
#pragma once

#include "tests/support/studio.h"

enum { FLASH_ALLOWED_TRANSITIONS = 6 };

struct flash_meter;

/* The worst of any field, over all pictures so far. */
struct flash_result {
    double flashing; /* the share of spots that flash, in step or not */
    int together;    /* transitions in a second that each took a quarter of the spots at once */
    double red;      /* the share of spots of saturated red, flashing or not */
};

/* Spots are squares of `spot` pixels. `rate` is in pictures a second. */
struct flash_meter *flash_meter_create(int width, int height, int spot, int rate);
void flash_meter_add(struct flash_meter *meter, struct picture picture);
/* Frees the meter. */
struct flash_result flash_meter_finish(struct flash_meter *meter);
