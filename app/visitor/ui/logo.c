#include "app/visitor/ui/logo.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum { MOST_PIXELS = 25000000, LONGEST_KEPT_SIDE = 1024, PNG_SIZE_OFFSET = 16 };

/* The size comes first in the file, so a huge picture is refused before it is unpacked. */
static const char *refusal(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return "there is no such file";
    uint32_t start[PNG_SIZE_OFFSET / 4 + 2] = {0};
    FILE *file = fopen(path, "rbe");
    if (!file)
        return g_strerror(errno);
    const bool whole = fread(start, sizeof start, 1, file) == 1;
    fclose(file);
    if (!whole || memcmp(start, "\x89PNG", 4) != 0)
        return "it is not a PNG file";
    const uint32_t *size = &start[PNG_SIZE_OFFSET / 4];
    if ((uint64_t)GUINT32_FROM_BE(size[0]) * GUINT32_FROM_BE(size[1]) > MOST_PIXELS)
        return "it has more than 25 million pixels";
    return NULL;
}

void logo_paint(cairo_t *cairo, cairo_surface_t *logo, double width, double height)
{
    cairo_scale(cairo, width / cairo_image_surface_get_width(logo),
                height / cairo_image_surface_get_height(logo));
    cairo_set_source_surface(cairo, logo, 0, 0);
    cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_PAD);
    cairo_paint(cairo);
}

/* One made for print would otherwise hold up to 100 MB for as long as the exhibit runs. */
static cairo_surface_t *reduced(cairo_surface_t *logo)
{
    const double width = cairo_image_surface_get_width(logo);
    const double height = cairo_image_surface_get_height(logo);
    const double scale = LONGEST_KEPT_SIDE / fmax(width, height);
    if (scale >= 1)
        return cairo_surface_reference(logo);
    const int new_width = (int)fmax(round(width * scale), 1);
    const int new_height = (int)fmax(round(height * scale), 1);
    cairo_surface_t *small = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, new_width, new_height);
    cairo_t *cairo = cairo_create(small);
    logo_paint(cairo, logo, new_width, new_height);
    cairo_destroy(cairo);
    return small;
}

cairo_surface_t *logo_read(const char *path, char **problem)
{
    const char *cause = refusal(path);
    cairo_surface_t *whole = cause ? NULL : cairo_image_surface_create_from_png(path);
    const bool sound = whole && cairo_surface_status(whole) == CAIRO_STATUS_SUCCESS;
    cairo_surface_t *logo = sound ? reduced(whole) : NULL;
    cairo_surface_destroy(whole);
    if (!sound)
        *problem =
            g_strdup_printf("cannot show the logo %s: %s", path, cause ? cause : "it is damaged");
    return logo;
}
