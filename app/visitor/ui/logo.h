/* The museum's logo. */
#pragma once

#include <cairo.h>

/* No larger than a screen can show it. NULL, with the cause in `problem`, to be freed, if the file
 * is no PNG of a usable size. */
cairo_surface_t *logo_read(const char *path, char **problem);

/* Stretched to fill a rectangle at the origin. */
void logo_paint(cairo_t *cairo, cairo_surface_t *logo, double width, double height);
