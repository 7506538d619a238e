/* A bare quadrature encoder and its button on GPIO pins. */
#pragma once

#include "app/kiosk/platform/contacts.h"

struct gpio_knob;

/* `chip` is a name or the start of a label; empty for a Raspberry Pi's header. Never fails: a chip
 * that is missing or busy is logged and tried again. */
struct gpio_knob *gpio_knob_create(const char *chip, const unsigned pins[CONTACT_COUNT],
                                   bool half_step);
void gpio_knob_destroy(struct gpio_knob *knob); /* accepts NULL */

/* `now` is the monotonic clock. Does not wait. */
void gpio_knob_poll(struct gpio_knob *knob, time_us now, const struct input_sink *sink);
bool gpio_knob_is_open(const struct gpio_knob *knob);
