/* Keeps the scene's plot. */
#pragma once

#include "app/visitor/exhibit/gauge.h"

struct history {
    struct plot plot;
    double wait; /* seconds until the next point */
};

/* Empties it. It must have started zeroed. */
void history_restart(struct history *history, enum plot_kind kind);
void history_update(struct history *history, const struct scene *scene, const struct gauge *gauge,
                    double seconds);
