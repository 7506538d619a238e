/* For a substance that swells as it freezes: the line at which its liquid stood, and whether its
 * ice has risen above that, or lies on the melt. */
#pragma once

#include "app/visitor/exhibit/bulk.h"
#include "app/visitor/exhibit/gauge.h"

/* Starts zeroed for each scene. */
struct waterline {
    struct bulk now;    /* smoothed */
    struct bulk liquid; /* its lowest level and greatest density; zero until there has been one */
    double presence;    /* of the line, from 0 to 1 */
    bool swollen, floats;
};

void waterline_update(struct waterline *line, struct bulk bulk, const struct gauge *gauge,
                      bool touched, double seconds);
