/* Checks every message in every language, and pictures the exhibit saying them, for sign-off. */
#pragma once

#include "app/settings/settings.h"

struct proof_options {
    const struct settings *settings;
    unsigned width, height; /* of the screen, before rotation */
    const char *out;        /* the folder for the pictures and the document, or NULL for none */
    const struct settings_report *mistakes; /* already told; they count as faults */
};

/* Prints each fault once, then a summary. False if there was any, or on a failure. */
bool proof_run(const struct proof_options *options);
