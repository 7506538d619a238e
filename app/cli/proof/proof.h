/* Draws every screen in every language, for sign-off. */
#pragma once

#include "app/settings/settings.h"

struct proof_options {
    const struct settings *settings;
    unsigned width, height; /* of the screen, before rotation */
    const char *out;        /* the folder for the pictures, or NULL for none */
    unsigned mistakes;      /* in the settings, already told, which count as faults */
};

/* Prints each fault once, then a summary. False if there was any, or on a failure. */
bool proof_run(const struct proof_options *options);
