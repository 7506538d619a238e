/* The second line of an extended XYZ file: the box, and what the columns mean. */
#pragma once

#include "app/physics/system.h"
#include "app/physics/xyz/properties.h"

struct xyz_header {
    struct box box;
    double origin_x, origin_y;
    struct xyz_properties properties;
    bool plain; /* it has no Properties key */
};

/* Returns NULL, or what is wrong with the line, to be freed. */
char *xyz_parse_header(const char *typed, struct xyz_header *header);

/* Cuts `line` at its white space. Returns the number of words, of which `most` are stored. */
int xyz_split(char *line, char **words, int most);
/* A finite number, with a decimal point or comma, and an exponent after E or Fortran's D. */
bool xyz_number(char *word, double *value);
