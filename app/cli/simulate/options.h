/* The command line of `quench simulate`. */
#pragma once

#include "app/base/command.h"
#include "app/physics/engine.h"

enum wanted_engine { WANT_AUTO, WANT_GPU, WANT_CPU };

struct simulate_options {
    const struct model *model;
    /* The start: one of lattice, gas, block and load. */
    guint64 columns, rows;
    gint64 gas, block;
    char *load;
    struct box box; /* zero sides unless given */
    double density;

    struct drive drive; /* its temperature is NAN unless given */
    struct engine_setup setup;
    enum wanted_engine engine;
    gint64 steps, warmup;
    char *save;
};

/* False, with the cause logged, on bad usage. Call simulate_options_finish either way. */
bool simulate_options_parse(const struct command *command, int argc, char **argv,
                            struct simulate_options *options);
void simulate_options_finish(struct simulate_options *options);
