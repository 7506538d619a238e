#include "app/visitor/ui/artwork.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <librsvg/rsvg.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

enum {
    MOST_PIXELS = 75000000,
    MOST_SVG_BYTES = 8 << 20,
    SIZELESS_SVG_SIDE = 1024,
    PIECE_BYTES = 4096
};

struct artwork {
    GdkPixbuf *pixels; /* either this */
    RsvgHandle *svg;   /* or this */
    double width, height;
};

static void check_size(GdkPixbufLoader *loader, int width, int height, void *too_large)
{
    if ((int64_t)width * height <= MOST_PIXELS)
        return;
    *(bool *)too_large = true;
    gdk_pixbuf_loader_set_size(loader, 0, 0); /* stops it before it takes any memory */
}

/* The loader takes a file that was cut short for a whole one, so the rows are counted. */
static void count_rows(G_GNUC_UNUSED GdkPixbufLoader *loader, G_GNUC_UNUSED int x, int y,
                       G_GNUC_UNUSED int width, int height, void *rows)
{
    *(int *)rows = MAX(*(int *)rows, y + height);
}

/* The type is named, so that none of the system's other loaders ever sees the file. */
static const char *open_pixels(struct artwork *artwork, const char *type, const guchar *data,
                               size_t size)
{
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type(type, NULL);
    if (!loader)
        return "this system's GdkPixbuf cannot read its format";
    bool too_large = false, sound = true;
    g_signal_connect(loader, "size-prepared", G_CALLBACK(check_size), &too_large);
    int rows = 0;
    g_signal_connect(loader, "area-updated", G_CALLBACK(count_rows), &rows);
    for (size_t at = 0; at < size && sound && !too_large; at += PIECE_BYTES)
        sound = gdk_pixbuf_loader_write(loader, data + at, MIN(size - at, PIECE_BYTES), NULL);
    const int rows_in_file = rows; /* closing makes up the rest of a JPEG */
    g_autoptr(GError) error = NULL;
    sound = gdk_pixbuf_loader_close(loader, &error) && sound;
    if (too_large)
        return "it has more than 75 million pixels";
    GdkPixbuf *pixels = gdk_pixbuf_loader_get_pixbuf(loader);
    if (!sound || !pixels || rows_in_file < gdk_pixbuf_get_height(pixels) ||
        !(artwork->pixels = gdk_pixbuf_apply_embedded_orientation(pixels)))
        return "it is damaged";
    artwork->width = gdk_pixbuf_get_width(artwork->pixels);
    artwork->height = gdk_pixbuf_get_height(artwork->pixels);
    return NULL;
}

/* With no base address, librsvg follows no link to another file or to the network. */
static const char *open_svg(struct artwork *artwork, const guchar *data, size_t size)
{
    static const char in_utf16[] = {'<', 0, 's', 0, 'v', 0, 'g'};
    const bool is_gzip = size > 0 && data[0] == 0x1f; /* which could unpack to any size */
    if (is_gzip || !(memmem(data, size, "svg", 3) || memmem(data, size, in_utf16, sizeof in_utf16)))
        return "it is not a PNG, JPEG or SVG file";
    if (size > MOST_SVG_BYTES)
        return "it is an SVG file of more than 8 MiB";
    g_autoptr(GError) error = NULL;
    artwork->svg = rsvg_handle_new_from_data(data, size, &error);
    if (!artwork->svg)
        return "it is damaged, or is not a PNG, JPEG or SVG file";
    rsvg_handle_set_dpi(artwork->svg, 96);
    gboolean has_view_box;
    RsvgRectangle box;
    if (!rsvg_handle_get_intrinsic_size_in_pixels(artwork->svg, &artwork->width,
                                                  &artwork->height)) {
        rsvg_handle_get_intrinsic_dimensions(artwork->svg, NULL, NULL, NULL, NULL, &has_view_box,
                                             &box);
        artwork->width = has_view_box ? box.width : SIZELESS_SVG_SIDE;
        artwork->height = has_view_box ? box.height : SIZELESS_SVG_SIDE;
    }
    return isnormal(artwork->width) && isnormal(artwork->height) ? NULL : "it has no size";
}

struct artwork *artwork_open(GBytes *bytes, const char **cause)
{
    gsize size;
    const guchar *data = g_bytes_get_data(bytes, &size);
    struct artwork *artwork = g_new0(struct artwork, 1);
    if (size < 4)
        *cause = "it is empty";
    else if (memcmp(data, "\x89PNG", 4) == 0)
        *cause = open_pixels(artwork, "png", data, size);
    else if (memcmp(data, "\xff\xd8", 2) == 0)
        *cause = open_pixels(artwork, "jpeg", data, size);
    else
        *cause = open_svg(artwork, data, size);
    if (!*cause)
        return artwork;
    artwork_close(artwork);
    return NULL;
}

void artwork_close(struct artwork *artwork)
{
    g_clear_object(&artwork->pixels);
    g_clear_object(&artwork->svg);
    g_free(artwork);
}

static bool render_svg(const struct artwork *artwork, cairo_rectangle_t part,
                       cairo_surface_t *surface)
{
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, cairo_image_surface_get_width(surface) / part.width,
                cairo_image_surface_get_height(surface) / part.height);
    cairo_translate(cairo, -part.x, -part.y);
    g_autoptr(GError) error = NULL;
    const bool drawn = rsvg_handle_render_document(
        artwork->svg, cairo, &(RsvgRectangle){0, 0, artwork->width, artwork->height}, &error);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return drawn;
}

static bool render_pixels(const struct artwork *artwork, cairo_rectangle_t part,
                          cairo_surface_t *surface)
{
    const int width = cairo_image_surface_get_width(surface);
    const int height = cairo_image_surface_get_height(surface);
    const int x = (int)lround(part.x), y = (int)lround(part.y);
    g_autoptr(GdkPixbuf) cut = gdk_pixbuf_new_subpixbuf(
        artwork->pixels, x, y, (int)fmin(round(part.width), artwork->width - x),
        (int)fmin(round(part.height), artwork->height - y));
    g_autoptr(GdkPixbuf) small = gdk_pixbuf_scale_simple(cut, width, height, GDK_INTERP_BILINEAR);
    if (!small)
        return false;
    const int channels = gdk_pixbuf_get_n_channels(small);
    uint32_t *to = (uint32_t *)cairo_image_surface_get_data(surface);
    for (ptrdiff_t row = 0; row < height; row++) {
        const guchar *from = gdk_pixbuf_read_pixels(small) + row * gdk_pixbuf_get_rowstride(small);
        for (int column = 0; column < width; column++, from += channels) {
            const uint32_t alpha = channels == 4 ? from[3] : 255;
            *to++ = alpha << 24 | from[0] * alpha / 255 << 16 | from[1] * alpha / 255 << 8 |
                    from[2] * alpha / 255;
        }
    }
    cairo_surface_mark_dirty(surface);
    return true;
}

cairo_surface_t *artwork_render(const struct artwork *artwork, cairo_rectangle_t part, int longest)
{
    part = (cairo_rectangle_t){part.x * artwork->width, part.y * artwork->height,
                               part.width * artwork->width, part.height * artwork->height};
    const double scale = fmin(longest / fmax(part.width, part.height), artwork->svg ? INFINITY : 1);
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)fmax(round(part.width * scale), 1),
                                   (int)fmax(round(part.height * scale), 1));
    if ((artwork->svg ? render_svg : render_pixels)(artwork, part, surface))
        return surface;
    cairo_surface_destroy(surface);
    return NULL;
}
