/* A PNG, JPEG or SVG picture, any part of which can be had as pixels. */
#pragma once

#include <cairo.h>
#include <glib.h>

struct artwork;

/* NULL, with the reason in `cause`, if the bytes are no such picture or it is too large. */
struct artwork *artwork_open(GBytes *bytes, const char **cause);
void artwork_close(struct artwork *artwork);

/* `part` is in shares of the whole picture. The result is ARGB32, at most `longest` pixels a side,
 * or NULL if an SVG cannot be drawn. */
cairo_surface_t *artwork_render(const struct artwork *artwork, cairo_rectangle_t part, int longest);
