#include "app/visitor/ui/art.h"

#include <math.h>

#include "app/visitor/ui/palette.h"

#define ROW_PITCH 0.8660254 /* of a triangular lattice */

static void disc(cairo_t *cairo, double x, double y, double radius)
{
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
}

static void line(cairo_t *cairo, double from_x, double from_y, double to_x, double to_y)
{
    cairo_move_to(cairo, from_x, from_y);
    cairo_line_to(cairo, to_x, to_y);
}

static void bead(cairo_t *cairo, double x, double y, double radius, struct colour colour)
{
    const struct colour lit = colour_mix(colour, THEME_WHITE, 0.22f);
    const struct colour dark = colour_mix(colour, THEME_NIGHT, 0.25f);
    cairo_pattern_t *shading =
        cairo_pattern_create_radial(x - 0.3 * radius, y - 0.35 * radius, 0, x, y, radius);
    cairo_pattern_add_color_stop_rgb(shading, 0, lit.red, lit.green, lit.blue);
    cairo_pattern_add_color_stop_rgb(shading, 0.55, colour.red, colour.green, colour.blue);
    cairo_pattern_add_color_stop_rgb(shading, 1, dark.red, dark.green, dark.blue);
    cairo_set_source(cairo, shading);
    disc(cairo, x, y, radius);
    cairo_fill(cairo);
    cairo_pattern_destroy(shading);
}

/* Makes the largest square in the middle of the panel run from -1 to 1 each way. */
static void use_square(cairo_t *cairo, double width, double height)
{
    cairo_translate(cairo, width / 2, height / 2);
    cairo_scale(cairo, fmin(width, height) / 2, fmin(width, height) / 2);
}

/* The beads of a lattice that lie within `reach` spacings of (x, y). */
static void patch(cairo_t *cairo, double x, double y, double spacing, double angle, double reach,
                  struct colour colour)
{
    for (int row = -3; row <= 3; row++)
        for (int column = -4; column <= 4; column++) {
            const double u = (column + row / 2.0) * spacing, v = row * ROW_PITCH * spacing;
            if (hypot(u, v) <= reach * spacing)
                bead(cairo, x + u * cos(angle) - v * sin(angle),
                     y + u * sin(angle) + v * cos(angle), 0.48 * spacing, colour);
        }
}

static void crystals(cairo_t *cairo)
{
    patch(cairo, -0.55, 0.43, 0.225, 0, 2.1, palette_orientation(0.06));
    patch(cairo, 0.55, 0.43, 0.225, 0.2, 2.1, palette_orientation(0.68));
    patch(cairo, 0, -0.46, 0.225, -0.1, 2.1, palette_orientation(0.42));
}

static void jar(cairo_t *cairo)
{
    static const struct point vapour[] = {
        {-0.38f, -0.42f}, {0.30f, -0.50f}, {0.44f, -0.12f}, {-0.04f, -0.16f}};
    const double spacing = 0.225;
    for (int row = 0; row < 4; row++)
        for (int column = 0, count = row < 3 ? 6 - row % 2 : 3; column < count; column++)
            bead(cairo, (column - 2.5 + row % 2 / 2.0) * spacing, 0.74 - row * ROW_PITCH * spacing,
                 0.48 * spacing, palette_orientation(0.08));
    for (size_t i = 0; i < G_N_ELEMENTS(vapour); i++)
        bead(cairo, vapour[i].x, vapour[i].y, 0.48 * spacing, palette_grey(false));
    cairo_move_to(cairo, -0.56, -0.78);
    cairo_arc_negative(cairo, -0.56, -0.54, 0.22, -G_PI / 2, -G_PI);
    cairo_arc_negative(cairo, -0.56, 0.72, 0.22, G_PI, G_PI / 2);
    cairo_arc_negative(cairo, 0.56, 0.72, 0.22, G_PI / 2, 0);
    cairo_arc_negative(cairo, 0.56, -0.54, 0.22, 0, -G_PI / 2);
    cairo_set_colour(cairo, THEME_QUIET);
    cairo_set_line_width(cairo, 0.07);
    cairo_stroke(cairo);
    line(cairo, -0.56, -0.86, 0.56, -0.86);
    cairo_set_line_width(cairo, 0.2);
    cairo_stroke(cairo);
}

static void droplets(cairo_t *cairo)
{
    static const struct point vapour[] = {
        {-0.82f, -0.62f}, {-0.22f, -0.78f}, {0.98f, 0.12f}, {0.22f, 0.86f}, {-1.08f, 0.82f}};
    patch(cairo, -0.42, 0.24, 0.225, 0.3, 2.1, palette_speed(0.1));
    patch(cairo, 0.52, -0.52, 0.225, 0.1, 1.1, palette_speed(0.3));
    patch(cairo, 0.70, 0.58, 0.225, 0.5, 1.1, palette_speed(0.45));
    for (size_t i = 0; i < G_N_ELEMENTS(vapour); i++)
        bead(cairo, vapour[i].x, vapour[i].y, 0.108, palette_speed(0.7 + 0.06 * (double)i));
}

void art_scene(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
               double height, uint64_t variant)
{
    static void (*const scenes[SCENE_COUNT])(cairo_t *) = {
        [SCENE_CRYSTALS] = crystals, [SCENE_JAR] = jar, [SCENE_DROPLETS] = droplets};
    use_square(cairo, width, height * 0.96);
    cairo_translate(cairo, 0, 0.03);
    scenes[variant](cairo);
}

/* Each sample shows its meaning as well as its colour: rows turn, tails grow, neighbours close in.
 */
static void legend_sample(cairo_t *cairo, enum scene_colouring colouring, double share)
{
    if (colouring == COLOURING_ORIENTATION) {
        const double turn = share * 5 / 6;
        patch(cairo, 0, 0, 0.62, -turn * G_PI / 3, 1.1, palette_orientation(turn));
    } else if (colouring == COLOURING_DENSITY) {
        const int others = (int)lround(share * 5) + (share > 0.9);
        for (int i = 0; i <= others; i++)
            bead(cairo, i ? 0.62 * cos(i * 2 * G_PI / others + 1) : 0,
                 i ? 0.62 * sin(i * 2 * G_PI / others + 1) : 0, 0.3, palette_density(share));
    } else {
        const double x = 0.4 * share;
        cairo_set_colour(cairo, colour_faded(palette_speed(share), 0.6f));
        cairo_set_line_width(cairo, 0.12);
        for (int i = -1; i <= 1; i++)
            line(cairo, x, 0.3 * i, x - (i ? 1.0 : 1.25) * share, 0.3 * i);
        cairo_stroke(cairo);
        bead(cairo, x, 0, 0.54, palette_speed(share));
    }
}

void art_legend(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
                double height, uint64_t variant)
{
    enum { SAMPLES = 6 };
    const int rows = width < 3 * height ? 2 : 1, columns = SAMPLES / rows;
    const double cell = fmin(width / columns, height / rows);
    for (int i = 0; i < SAMPLES; i++) {
        const int row = i / columns;
        cairo_save(cairo);
        cairo_translate(cairo, (width - columns * cell) / 2 + i % columns * cell,
                        (height - rows * cell) / 2 + row * cell);
        use_square(cairo, cell, cell);
        legend_sample(cairo, (enum scene_colouring)variant, i / (SAMPLES - 1.0));
        cairo_restore(cairo);
    }
}

void art_snowflake(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
                   double height, G_GNUC_UNUSED uint64_t variant)
{
    use_square(cairo, width, height);
    for (int arm = 0; arm < 6; arm++) {
        line(cairo, 0, 0, 0, 0.9);
        for (int side = -1; side <= 1; side += 2) {
            line(cairo, 0, 0.58, side * 0.21, 0.76);
            line(cairo, 0, 0.30, side * 0.23, 0.40);
        }
        cairo_rotate(cairo, G_PI / 3);
    }
    cairo_set_colour(cairo, THEME_ICE);
    cairo_set_line_width(cairo, 0.09);
    cairo_stroke(cairo);
}

void art_globe(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
               double height, G_GNUC_UNUSED uint64_t variant)
{
    use_square(cairo, width, height);
    disc(cairo, 0, 0, 0.88);
    line(cairo, -0.8, -0.3, 0.8, -0.3);
    line(cairo, -0.8, 0.3, 0.8, 0.3);
    cairo_save(cairo);
    cairo_scale(cairo, 0.44, 1);
    disc(cairo, 0, 0, 0.88);
    cairo_restore(cairo);
    cairo_set_colour(cairo, THEME_QUIET);
    cairo_set_line_width(cairo, 0.13);
    cairo_stroke(cairo);
}

void art_hand(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
              double height, G_GNUC_UNUSED uint64_t variant)
{
    /* Round strokes, each from and to and its width; the fingertip is at the origin. */
    static const double strokes[][5] = {
        {0, 0, 0, 0.48, 0.115},           {0.115, 0.26, 0.115, 0.5, 0.115},
        {0.225, 0.29, 0.225, 0.5, 0.11},  {0.325, 0.345, 0.325, 0.52, 0.10},
        {-0.175, 0.43, 0.03, 0.66, 0.12}, {0.16, 0.52, 0.16, 0.56, 0.43},
        {0.16, 0.6, 0.16, 0.66, 0.32},
    };
    cairo_scale(cairo, width, height);
    cairo_translate(cairo, ART_FINGERTIP_X, ART_FINGERTIP_Y);
    cairo_rotate(cairo, -0.3);
    for (int pass = 0; pass < 2; pass++) {
        cairo_set_colour(cairo, pass ? THEME_TEXT : THEME_NIGHT);
        for (size_t i = 0; i < G_N_ELEMENTS(strokes); i++) {
            line(cairo, strokes[i][0], strokes[i][1], strokes[i][2], strokes[i][3]);
            cairo_set_line_width(cairo, strokes[i][4] + (pass ? -0.008 : 0.04));
            cairo_stroke(cairo);
        }
    }
}
