/* Touch screens, mice, wheels and keyboards, through libinput. */
#pragma once

#include "app/visitor/input/input.h"

struct libinput;
struct pointer;

/* Release it with libinput_unref, once every device is removed. */
struct libinput *pointers_create(void);

/* NULL if libinput has no use for the device. `name` must outlive the result. */
struct pointer *pointers_add(struct libinput *libinput, const char *path, const char *name);
/* Cancels the fingers that it has down. */
void pointers_remove(struct libinput *libinput, struct pointer *pointer,
                     const struct input_sink *sink);

void pointers_poll(struct libinput *libinput, const struct input_sink *sink);
