/* The Properties key of an extended XYZ file: what each column means. */
#pragma once

#include <stdbool.h>

enum { XYZ_MAX_COLUMNS = 256, XYZ_MAX_MOTIONS = 4, XYZ_NAME_SIZE = 40 };

/* Columns count from 1, and 0 is one that the file lacks. */

/* Velocities or momenta. */
struct xyz_motion {
    char name[XYZ_NAME_SIZE];
    bool is_momentum;
    int columns[3];
};

struct xyz_properties {
    int column_count;
    int species, atomic_number, mass;
    int angle, spin;
    int position[3];
    int motion_count;
    struct xyz_motion motions[XYZ_MAX_MOTIONS];
    char unused_motion[XYZ_NAME_SIZE]; /* a property that looks like one but is not read, or "" */
};

/* Returns NULL, or what is wrong, to be freed. */
char *xyz_parse_properties(const char *text, struct xyz_properties *properties);
