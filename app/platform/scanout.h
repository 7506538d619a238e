/* Shows pixels from memory on a screen, through two DRM dumb buffers. Needs no GPU driver. */
#pragma once

#include <stddef.h>

#include "app/platform/screen.h"

struct scanout;

/* NULL, with the cause logged, on failure. The screen changes only with the first call below. */
struct scanout *scanout_open(const struct screen *screen);
void scanout_close(struct scanout *scanout); /* accepts NULL */

/* `pixels` are BGRX, of the mode's size, with rows `stride` bytes apart; NULL shows black. Waits,
 * though not for ever, until the picture before is up. False, with the cause logged, on failure. */
bool scanout_show(struct scanout *scanout, const void *pixels, size_t stride);
/* Stops the signal, which sends the screen to sleep until the scanout is closed. */
bool scanout_power_off(struct scanout *scanout);
