/* Tells the kinds of a file's atoms from their species. */
#pragma once

#include "app/physics/system.h"

enum { SPECIES_SIZE = 64 };

/* The names met in one frame, in order. Starts zeroed. */
struct xyz_species {
    unsigned count;
    char names[MAX_KINDS][SPECIES_SIZE];
};

/* The name's place among those met; MAX_KINDS if there is no room for it. */
unsigned xyz_species_meet(struct xyz_species *species, const char *name);

/* For atoms whose kinds are those places. Gives the model's own species their usual kinds, and has
 * other elements keep their names. */
void xyz_species_settle(const struct xyz_species *species, struct system *system);
