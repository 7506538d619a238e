#include <math.h>

#include "app/visitor/ui/logo.h"
#include "app/visitor/ui/parts.h"
#include "app/visitor/ui/text.h"

static void paint_logo(cairo_t *cairo, const struct canvas *canvas, double width, double height,
                       G_GNUC_UNUSED uint64_t variant)
{
    logo_paint(cairo, canvas->logo, width, height);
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
