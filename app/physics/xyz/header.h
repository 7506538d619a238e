/* The second line of an extended XYZ file: the box, and what the columns mean. */
#pragma once

#include "app/physics/system.h"

enum { XYZ_MAX_COLUMNS = 256 };

struct xyz_property {
    int first, width; /* in columns; no width if it is absent */
};

struct xyz_header {
    struct box box;
    double origin_x, origin_y;
    int columns;
    struct xyz_property species, position, velocity, momentum, mass;
};

/* Returns NULL, or what is wrong with the line. */
const char *xyz_parse_header(const char *typed, struct xyz_header *header);

/* Cuts `line` at its white space. Returns the number of words, of which `most` are stored. */
int xyz_split(char *line, char **words, int most);
/* A finite number, with a decimal point or comma. */
bool xyz_number(char *word, double *value);
