#include <errno.h>
#include <math.h>

#include "app/base/log.h"
#include "app/ui/parts.h"
#include "app/ui/text.h"

enum { MAX_LOGO_SIDE = 8192, PNG_SIZE_OFFSET = 16 };

/* The size comes first in the file, so a huge picture is refused before it is unpacked. */
static const char *refuse_logo(const char *path)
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
    if (MAX(GUINT32_FROM_BE(size[0]), GUINT32_FROM_BE(size[1])) > MAX_LOGO_SIDE)
        return "it is more than 8192 pixels across";
    return NULL;
}

cairo_surface_t *header_read_logo(const char *path)
{
    const char *problem = refuse_logo(path);
    cairo_surface_t *logo = problem ? NULL : cairo_image_surface_create_from_png(path);
    if (logo && cairo_surface_status(logo) == CAIRO_STATUS_SUCCESS)
        return logo;
    log_error("cannot show the logo %s: %s", path, problem ? problem : "it is damaged");
    cairo_surface_destroy(logo);
    return NULL;
}

static void paint_logo(cairo_t *cairo, const struct canvas *canvas, double width, double height,
                       G_GNUC_UNUSED uint64_t variant)
{
    cairo_scale(cairo, width / cairo_image_surface_get_width(canvas->logo),
                height / cairo_image_surface_get_height(canvas->logo));
    cairo_set_source_surface(cairo, canvas->logo, 0, 0);
    cairo_paint(cairo);
}

/* The museum's own words stand as typed, unless its .po file has them as a msgid. */
static struct point measure(struct canvas *canvas, enum panel_id id, const char *typed,
                            struct text_style style, struct rect box)
{
    char text[TEXT_SIZE];
    const bool translated = language_say(canvas->language, typed, 0, text, sizeof text);
    return text_measure(canvas, id, translated ? text : typed, canvas->language, style, box);
}

void header_draw(struct canvas *canvas)
{
    const struct settings *settings = canvas->settings;
    if (canvas->layout.header.height == 0)
        return;
    const float gap = canvas_units(canvas, 2.4f);
    struct rect area = rect_inset(canvas->layout.header, gap, canvas_units(canvas, 1.4f));
    if (canvas->logo) {
        const float shape = (float)cairo_image_surface_get_width(canvas->logo) /
                            (float)cairo_image_surface_get_height(canvas->logo);
        const float width = fminf(area.height * shape, area.width / 5);
        const struct rect room = layout_cut_start(&canvas->layout, &area, width, gap);
        canvas_picture(canvas, PANEL_LOGO, text_place(room, width, width / shape, ALIGN_CENTRE),
                       paint_logo, 0);
    }
    if (*settings->exhibit_sponsor) {
        const struct text_style style = {2.2f, false, text_end(canvas), THEME_QUIET};
        struct rect room = area;
        room.width *= *settings->exhibit_title ? 0.42f : 1;
        const struct point size =
            measure(canvas, PANEL_SPONSOR, settings->exhibit_sponsor, style, room);
        text_show(canvas, PANEL_SPONSOR, style,
                  layout_cut_end(&canvas->layout, &area, size.x, gap));
    }
    if (*settings->exhibit_title) {
        const struct text_style style = {4.4f, true, text_start(canvas), THEME_TEXT};
        measure(canvas, PANEL_TITLE, settings->exhibit_title, style, area);
        text_show(canvas, PANEL_TITLE, style, area);
    }
}
