/* A chart with two logarithmic axes, as a PNG file. */
#pragma once

#include <stdbool.h>

struct chart_line {
    const char *name;
    unsigned count;      /* at least 1 */
    const double *x, *y; /* all positive */
};

struct log_chart {
    const char *title, *subtitle, *x_label, *y_label;
    unsigned count;
    const struct chart_line *lines;
};

/* False, with the cause logged, on failure. */
bool log_chart_save(const struct log_chart *chart, const char *path);
