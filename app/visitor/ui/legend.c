/* What the atoms' colours mean, on the button that changes them. */
#include <math.h>

#include "app/visitor/ui/art.h"
#include "app/visitor/ui/palette.h"
#include "app/visitor/ui/parts.h"
#include "app/visitor/ui/text.h"

/* Each sample shows its meaning as well as its colour: rows turn, tails grow, neighbours close in.
 */
static void draw_sample(cairo_t *cairo, enum scene_colouring colouring, double share)
{
    if (colouring == COLOURING_ORIENTATION) {
        const double turn = share * 5 / 6;
        art_patch(cairo, 0, 0, 0.62, -turn * G_PI / 3, 1.1, palette_orientation(turn));
    } else if (colouring == COLOURING_DENSITY) {
        const int others = (int)lround(share * 5) + (share > 0.9);
        for (int i = 0; i <= others; i++)
            art_bead(cairo, i ? 0.62 * cos(i * 2 * G_PI / others + 1) : 0,
                     i ? 0.62 * sin(i * 2 * G_PI / others + 1) : 0, 0.3, palette_density(share));
    } else {
        const double x = 0.4 * share;
        cairo_set_colour(cairo, colour_faded(palette_speed(share), 0.6f));
        cairo_set_line_width(cairo, 0.12);
        for (int i = -1; i <= 1; i++) {
            cairo_move_to(cairo, x, 0.3 * i);
            cairo_rel_line_to(cairo, -(i ? 1.0 : 1.25) * share, 0);
        }
        cairo_stroke(cairo);
        art_bead(cairo, x, 0, 0.54, palette_speed(share));
    }
}

/* The variant is the colouring. */
static void paint_samples(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
                          double height, uint64_t variant)
{
    enum { SAMPLES = 6 };
    const int rows = width < 3 * height ? 2 : 1, columns = SAMPLES / rows;
    const double cell = fmin(width / columns, height / rows);
    for (int i = 0; i < SAMPLES; i++) {
        const int row = i / columns;
        cairo_save(cairo);
        cairo_translate(cairo, (width - (columns - 1) * cell) / 2 + i % columns * cell,
                        (height - (rows - 1) * cell) / 2 + row * cell);
        cairo_scale(cairo, cell / 2, cell / 2);
        draw_sample(cairo, (enum scene_colouring)variant, i / (SAMPLES - 1.0));
        cairo_restore(cairo);
    }
}

void legend_draw(struct canvas *canvas)
{
    static const char *const names[COLOURING_COUNT] = {
        [COLOURING_ORIENTATION] = "Colour: direction",
        [COLOURING_SPEED] = "Colour: speed",
        [COLOURING_DENSITY] = "Colour: crowding",
    };
    const enum scene_colouring colouring = canvas->view->colouring;
    struct rect area = rect_inset(canvas->layout.controls[CONTROL_COLOURING],
                                  canvas_units(canvas, 1.2f), canvas_units(canvas, 0.6f));
    const struct rect label =
        rect_cut_bottom(&area, canvas_units(canvas, canvas->second_language ? 4.7f : 3.4f), 0);
    canvas_picture(canvas, PANEL_LEGEND, area, paint_samples, colouring);
    text_phrase(
        canvas,
        &(struct phrase){
            PANEL_LEGEND_HEAD, names[colouring], 0, {2.1f, false, ALIGN_CENTRE, THEME_TEXT}},
        label);
}
