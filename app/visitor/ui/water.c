#include "app/visitor/ui/water.h"

#include <math.h>

#include "app/visitor/ui/art.h"
#include "app/visitor/ui/palette.h"
#include "app/visitor/ui/text.h"

enum { DASHES = 19 };

/* The label goes beside the glass where there is room, and else just inside it. */
void water_draw_line(struct canvas *canvas, struct rect glass)
{
    const struct view *view = canvas->view;
    const float opacity = view->waterline.presence * view->fade;
    if (opacity <= 0)
        return;
    const struct colour gold = colour_faded(THEME_GOLD, opacity);
    const float y = roundf(glass.y + glass.height * (1 - view->waterline.level));
    const float dash = glass.width / (DASHES - 0.4f), half = canvas_units(canvas, 0.2f);
    for (int i = 0; i < DASHES; i++) {
        const struct rect rect = {glass.x + (float)i * dash, y - half, 0.6f * dash, 2 * half};
        canvas_box(canvas, rect_inset(rect, -half, -half), 2 * half,
                   colour_faded(THEME_NIGHT, opacity));
        canvas_box(canvas, rect, half, gold);
    }

    const struct phrase phrase = {
        PANEL_WATERLINE, "Water level", 0, {2.6f, true, ALIGN_CENTRE, THEME_GOLD}};
    const float pad = canvas_units(canvas, 1), gap = canvas_units(canvas, 2);
    const struct point size = text_measure_phrase(
        canvas, &phrase, (struct rect){0, 0, canvas_units(canvas, 20), canvas_units(canvas, 7)});
    struct rect plate = {0, y - size.y / 2 - pad / 2, size.x + 2 * pad, size.y + pad};
    const float spare = glass.x - canvas->layout.viewport.x;
    const float out = spare > plate.width + gap ? plate.width + gap : -gap;
    plate.x = canvas->layout.mirrored ? glass.x - out : glass.x + glass.width - plate.width + out;
    if (view->fade < 1 || opacity < 0.5f)
        return;
    canvas_box(canvas, plate, pad, THEME_SHADE);
    text_show_phrase(canvas, &phrase, rect_inset(plate, pad, pad / 2));
}

static void stroke(cairo_t *cairo, struct colour colour, double width)
{
    cairo_set_colour(cairo, colour);
    cairo_set_line_width(cairo, width);
    cairo_stroke(cairo);
}

void water_art_ice(cairo_t *cairo)
{
    const double side = 0.78, across = side * LATTICE_ROW_PITCH;
    for (int pass = 0; pass < 2; pass++)
        for (int ring = -1; ring <= 1; ring += 2) {
            for (int corner = 0; corner < 6; corner++) {
                const double angle = corner * G_PI / 3;
                const double x = ring * across + side * sin(angle), y = side * cos(angle);
                if (pass == 0)
                    cairo_line_to(cairo, x, y);
                else
                    art_molecule(cairo, x, y, side, corner % 2 ? 0 : G_PI);
            }
            cairo_close_path(cairo);
            cairo_set_colour(cairo, colour_faded(ICE_COLOUR, 0.6f));
            cairo_fill_preserve(cairo);
            stroke(cairo, BOND_COLOUR, 0.14);
        }
}

void water_art_heat(cairo_t *cairo)
{
    for (int i = 0; i < 4; i++) {
        const double x = (i - 1.5) * 0.94, y = i % 2 ? -0.3 : 0.3;
        cairo_arc(cairo, x, y, 0.58, 0, 2 * G_PI);
        cairo_set_colour(
            cairo, colour_faded(i ? palette_glow(0.3 + 0.14 * i, false) : WATER_COLOUR, 0.8f));
        cairo_fill(cairo);
        art_molecule(cairo, x, y, 0.8, 2.1 * i);
    }
}

void water_art_bond(cairo_t *cairo)
{
    cairo_move_to(cairo, -1.15, 0);
    cairo_line_to(cairo, 1.15, 0);
    stroke(cairo, BOND_COLOUR, 0.2);
    art_molecule(cairo, -1.15, 0, 1.6, G_PI / 6);
    art_molecule(cairo, 1.15, 0, 1.6, G_PI / 2);
}

/* The letters are chemical symbols, and the same in every language. */
void water_art_tagged(cairo_t *cairo)
{
    const double x = 0.6, y = -0.22, size = 2.5, letter = 0.2;
    cairo_move_to(cairo, -1.8, 0.2);
    cairo_curve_to(cairo, -1.4, -1.4, -1, 0.4, x, y);
    stroke(cairo, THEME_TRAIL, 0.13);
    art_molecule(cairo, x, y, size, 0);
    cairo_arc(cairo, x, y - 0.08, 1.3 * letter, 0, 2 * G_PI);
    for (int side = -1; side <= 1; side += 2) {
        const double h_x = x + side * size * HYDROGEN_DISTANCE * LATTICE_ROW_PITCH;
        const double h_y = y + HYDROGEN_DISTANCE * size / 2;
        for (int post = -1; post <= 1; post += 2) {
            cairo_move_to(cairo, h_x + post * 0.75 * letter, h_y - letter);
            cairo_rel_line_to(cairo, 0, 2 * letter);
        }
        cairo_move_to(cairo, h_x - 0.75 * letter, h_y);
        cairo_rel_line_to(cairo, 1.5 * letter, 0);
    }
    stroke(cairo, THEME_NIGHT, 0.11);
}
