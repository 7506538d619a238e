/* Atoms and the box they are in, as plain data. Units: sigma = epsilon = mass = k_B = 1. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "app/physics/model.h"

enum { MAX_ATOMS = 4000000 };
#define MAX_SPEED 50.0
#define MAX_SPIN 200.0

/* From (0, 0) at the bottom left. */
struct box {
    double width, height;
    bool walls; /* else periodic */
};

struct atom {
    double x, y;
    float vx, vy;
    float fx, fy; /* pair force: engines write it and never read it */
    /* Of a molecule that turns, anticlockwise. The torque is written as the force is. */
    float angle, spin, torque;
    uint32_t kind; /* below the model's number of kinds */
};

struct system {
    const struct model *model;
    struct box box;
    uint32_t count;
    struct atom *atoms;
    const char *species[MAX_KINDS]; /* as a file named the kinds; NULL for the model's names */
};

/* Argon, with all atoms at rest at the origin. */
struct system system_create(struct box box, uint32_t count);
/* Accepts a zeroed system. */
void system_finish(struct system *system);
/* From the kinetic energy, that of turning included. */
double system_temperature(const struct system *system);
/* False, with the cause logged, for a system that no engine can simulate. */
bool system_check(const struct system *system);
/* The part of that check which needs no atoms, for use before making them. */
bool system_check_size(struct box box, uint64_t count);
