#include "app/visitor/ui/log_chart.h"

#include <math.h>
#include <pango/pangocairo.h>

#include "app/visitor/ui/png_file.h"
#include "app/visitor/ui/theme.h"

enum { WIDTH = 1200, HEIGHT = 760, LEFT = 130, RIGHT = 990, TOP = 150, BOTTOM = 670 };
#define LABEL_HEIGHT 24.0

/* In powers of ten. */
struct axis {
    double low, high;
    double from, to; /* pixels */
};

static double position(struct axis axis, double value)
{
    return axis.from + (log10(value) - axis.low) / (axis.high - axis.low) * (axis.to - axis.from);
}

static void use(cairo_t *cairo, struct colour colour)
{
    cairo_set_source_rgb(cairo, colour.red, colour.green, colour.blue);
}

/* Centred on `y`; `align` is 0 to start at `x`, 0.5 to centre on it and 1 to end at it. */
static void label(cairo_t *cairo, const char *text, const char *font, double x, double y,
                  double align)
{
    PangoLayout *layout = pango_cairo_create_layout(cairo);
    PangoFontDescription *description = pango_font_description_from_string(font);
    pango_layout_set_font_description(layout, description);
    pango_layout_set_text(layout, text, -1);
    int width;
    int height;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cairo, x - align * width, y - height / 2.0);
    pango_cairo_show_layout(cairo, layout);
    pango_font_description_free(description);
    g_object_unref(layout);
}

static void draw_grid(cairo_t *cairo, struct axis axis, bool upright)
{
    static const char *const names[] = {"0.1",        "1",          "10",      "100",
                                        "1,000",      "10,000",     "100,000", "1,000,000",
                                        "10,000,000", "100,000,000"};
    for (int power = (int)fmax(ceil(axis.low), -1); power <= fmin(axis.high, 8); power++) {
        const double at = round(position(axis, pow(10, power))) + 0.5;
        use(cairo, THEME_FAINT);
        cairo_move_to(cairo, upright ? at : LEFT, upright ? TOP : at);
        cairo_line_to(cairo, upright ? at : RIGHT, upright ? BOTTOM : at);
        cairo_stroke(cairo);
        use(cairo, THEME_QUIET);
        label(cairo, names[power + 1], "Noto Sans 16px", upright ? at : LEFT - 12,
              upright ? BOTTOM + 22 : at, upright ? 0.5 : 1);
    }
}

static void draw_line(cairo_t *cairo, const struct chart_line *line, struct axis x, struct axis y)
{
    cairo_new_path(cairo);
    for (unsigned i = 0; i < line->count; i++)
        cairo_line_to(cairo, position(x, line->x[i]), position(y, line->y[i]));
    cairo_stroke(cairo);
    for (unsigned i = 0; i < line->count; i++) {
        cairo_arc(cairo, position(x, line->x[i]), position(y, line->y[i]), 5, 0, 2 * G_PI);
        cairo_fill(cairo);
    }
}

static void fit_axes(const struct log_chart *chart, struct axis *x, struct axis *y)
{
    *x = (struct axis){INFINITY, -INFINITY, LEFT, RIGHT};
    *y = (struct axis){INFINITY, -INFINITY, BOTTOM, TOP};
    for (const struct chart_line *line = chart->lines; line < chart->lines + chart->count; line++) {
        for (unsigned i = 0; i < line->count; i++) {
            x->low = fmin(x->low, log10(line->x[i]) - 0.1);
            x->high = fmax(x->high, log10(line->x[i]) + 0.1);
            y->low = fmin(y->low, floor(log10(line->y[i])));
            y->high = fmax(y->high, floor(log10(line->y[i])) + 1);
        }
    }
}

static void draw(cairo_t *cairo, const struct log_chart *chart)
{
    const struct colour colours[] = {THEME_FIRE, THEME_ICE, RGB(0x4fc99a), RGB(0xd98fd0),
                                     THEME_TEXT};
    struct axis x;
    struct axis y;
    fit_axes(chart, &x, &y);
    use(cairo, THEME_NIGHT);
    cairo_paint(cairo);
    use(cairo, THEME_TEXT);
    label(cairo, chart->title, "Noto Sans Bold 28px", 40, 44, 0);
    use(cairo, THEME_QUIET);
    label(cairo, chart->subtitle, "Noto Sans 16px", 40, 80, 0);
    label(cairo, chart->y_label, "Noto Sans Bold 16px", 40, TOP - 28, 0);
    label(cairo, chart->x_label, "Noto Sans Bold 16px", (LEFT + RIGHT) / 2.0, BOTTOM + 56, 0.5);
    cairo_set_line_width(cairo, 1);
    draw_grid(cairo, x, true);
    draw_grid(cairo, y, false);

    cairo_set_line_width(cairo, 3);
    for (unsigned i = 0; i < chart->count; i++) {
        use(cairo, colours[i % G_N_ELEMENTS(colours)]);
        draw_line(cairo, &chart->lines[i], x, y);
        const double row = TOP + (i + 0.5) * 1.5 * LABEL_HEIGHT;
        cairo_arc(cairo, RIGHT + 30, row, 6, 0, 2 * G_PI);
        cairo_fill(cairo);
        label(cairo, chart->lines[i].name, "Noto Sans 18px", RIGHT + 46, row, 0);
    }
}

bool log_chart_save(const struct log_chart *chart, const char *path)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cairo = cairo_create(surface);
    draw(cairo, chart);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    const bool saved =
        png_file_save(path, (const void *)cairo_image_surface_get_data(surface), WIDTH, HEIGHT);
    cairo_surface_destroy(surface);
    return saved;
}
