/* Measures atoms from their places and velocities alone, in double precision, and shares no code
 * with the engines or the exhibit. */
#pragma once

#include "app/physics/system.h"

struct witness;

struct disc {
    double x, y, radius;
};

struct testimony {
    double heat;    /* motion against the neighbours */
    double energy;  /* for each atom: heat and pair energy */
    double flow;    /* kinetic energy that is not heat */
    double like;    /* share of the touching pairs that are of one kind */
    double bonds;   /* mean number of neighbours */
    double vapour;  /* share of the atoms that are in no cluster of eight or more */
    double order;   /* share of the atoms inside clusters that have a lattice round them */
    double density; /* of the box, up to its highest atom */
    double height, lattice_height; /* the mean of all the atoms, and of those in a lattice */
    unsigned crystals;
    double biggest;                           /* its share of the atoms that are in crystals */
    double biggest_strictly, biggest_loosely; /* the same for a keener and a laxer eye */
    double disc_density, disc_order;
};

struct witness *witness_create(const struct model *model, struct box box, uint32_t atoms);
void witness_destroy(struct witness *witness); /* accepts NULL */
/* Call ten times a second: as the eye does, it judges crystals by more than one instant. */
struct testimony witness_look(struct witness *witness, const struct atom *atoms, struct disc disc);
