/* The second line of an extended XYZ file: the box, and what the columns mean. */
#pragma once

#include "app/physics/system.h"

enum { XYZ_MAX_COLUMNS = 256, XYZ_ABSENT = -1 };

struct xyz_header {
    struct box box;
    double origin_x, origin_y;
    int columns;
    int position, velocity, momentum, mass; /* the first column of each, or XYZ_ABSENT */
};

/* Returns NULL, or what is wrong with the line. */
const char *xyz_parse_header(const char *line, struct xyz_header *header);

/* Cuts `line` at its white space. Returns the number of words, of which `most` are stored. */
int xyz_split(char *line, char **words, int most);
/* A finite number, with a decimal point or comma. */
bool xyz_number(char *word, double *value);
