#include "app/visitor/ui/art.h"

#include <math.h>

#include "app/visitor/ui/palette.h"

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

void art_bead(cairo_t *cairo, double x, double y, double radius, struct colour colour)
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

void art_molecule(cairo_t *cairo, double x, double y, double size, double angle)
{
    art_bead(cairo, x, y, OXYGEN_RADIUS * size, OXYGEN_COLOUR);
    for (int side = -1; side <= 1; side += 2)
        art_bead(cairo, x + HYDROGEN_DISTANCE * size * sin(angle + side * G_PI / 3),
                 y + HYDROGEN_DISTANCE * size * cos(angle + side * G_PI / 3),
                 HYDROGEN_RADIUS * size, HYDROGEN_COLOUR);
}

void art_use_square(cairo_t *cairo, double width, double height)
{
    cairo_translate(cairo, width / 2, height / 2);
    cairo_scale(cairo, fmin(width, height) / 2, fmin(width, height) / 2);
}

void art_patch(cairo_t *cairo, double x, double y, double spacing, double angle, double reach,
               struct colour colour)
{
    for (int row = -3; row <= 3; row++)
        for (int column = -4; column <= 4; column++) {
            const double u = (column + row / 2.0) * spacing, v = row * LATTICE_ROW_PITCH * spacing;
            if (hypot(u, v) <= reach * spacing)
                art_bead(cairo, x + u * cos(angle) - v * sin(angle),
                         y + u * sin(angle) + v * cos(angle), 0.48 * spacing, colour);
        }
}

void art_square(cairo_t *cairo, double x, double y, double spacing, double angle, int side,
                struct colour colour)
{
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++) {
            const double u = (column - (side - 1) / 2.0) * spacing;
            const double v = (row - (side - 1) / 2.0) * spacing;
            const double size = 1 + ((row + column) % 2 ? -ION_CONTRAST : ION_CONTRAST);
            art_bead(cairo, x + u * cos(angle) - v * sin(angle),
                     y + u * sin(angle) + v * cos(angle), 0.48 * size * spacing, colour);
        }
}

static void draw_beads(cairo_t *cairo, const struct icon_beads *beads)
{
    const struct colour colour =
        beads->palette == BEADS_BY_ORIENTATION ? palette_orientation(beads->colour)
        : beads->palette == BEADS_BY_KIND      ? palette_kind((unsigned)beads->colour, 0.2)
                                               : palette_glow(beads->colour, false);
    if (beads->shape == BEADS_IN_A_SQUARE)
        art_square(cairo, beads->x, beads->y, ICON_SPACING, beads->angle, (int)beads->size, colour);
    else if (beads->shape == BEADS_IN_A_MOLECULE)
        art_molecule(cairo, beads->x, beads->y, beads->size, beads->angle);
    else if (beads->shape == BEADS_IN_A_PATCH)
        art_patch(cairo, beads->x, beads->y, ICON_SPACING, beads->angle, beads->size, colour);
    else
        for (int i = 0; i < beads->size; i++)
            art_bead(cairo, beads->x + i * ICON_SPACING, beads->y, 0.48 * ICON_SPACING, colour);
}

static void draw_jar(cairo_t *cairo)
{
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

static void draw_drop(cairo_t *cairo)
{
    cairo_move_to(cairo, 0, -1);
    cairo_arc(cairo, 0, 0.24, 0.72, -0.62, G_PI + 0.62);
    cairo_set_colour(cairo, WATER_COLOUR);
    cairo_fill(cairo);
}

void art_scene(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
               double height, uint64_t variant)
{
    const struct scene_icon *icon = &scene_descriptors[variant]->icon;
    art_use_square(cairo, width, height * 0.96);
    cairo_translate(cairo, 0, 0.03);
    if (icon->vessel == ICON_IN_A_DROP)
        draw_drop(cairo);
    for (const struct icon_beads *beads = icon->beads; beads->shape; beads++)
        draw_beads(cairo, beads);
    if (icon->vessel == ICON_IN_A_JAR)
        draw_jar(cairo);
}

void art_snowflake(cairo_t *cairo, G_GNUC_UNUSED const struct canvas *canvas, double width,
                   double height, G_GNUC_UNUSED uint64_t variant)
{
    art_use_square(cairo, width, height);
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
    art_use_square(cairo, width, height);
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
