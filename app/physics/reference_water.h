/* Water's pair energy as docs/physics.md writes it, and its derivatives by differences. */
#pragma once

#include <complex.h>

struct water_pair {
    double energy;
    double complex force; /* on the first molecule */
    double torques[2];
    double strength; /* of the bond, from 0 to 1 */
};

/* `apart` runs from the second molecule to the first. */
struct water_pair reference_water_pair(double complex apart, double first_angle,
                                       double second_angle);
