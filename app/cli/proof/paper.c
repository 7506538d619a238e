#include "app/cli/proof/paper.h"

#include <cairo-pdf.h>

#include "app/base/log.h"
#include "app/visitor/ui/language_code.h"

#define A4_WIDTH 595.28
#define A4_HEIGHT 841.89

void paper_open(struct paper *paper, const char *path, const char *title)
{
    cairo_surface_t *surface = cairo_pdf_surface_create(path, A4_WIDTH, A4_HEIGHT);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
    *paper =
        (struct paper){.cairo = cairo_create(surface), .title = title, .page = 1, .y = PAPER_TOP};
    cairo_surface_destroy(surface);
    paper->pango = pango_cairo_create_context(paper->cairo);
    pango_context_set_round_glyph_positions(paper->pango, false);
}

bool paper_close(struct paper *paper, const char *path)
{
    cairo_surface_t *surface = cairo_get_target(paper->cairo);
    cairo_status_t status = cairo_status(paper->cairo);
    cairo_surface_finish(surface);
    if (status == CAIRO_STATUS_SUCCESS)
        status = cairo_surface_status(surface);
    g_object_unref(paper->pango);
    cairo_destroy(paper->cairo);
    if (status != CAIRO_STATUS_SUCCESS)
        log_error("cannot write %s: %s", path, cairo_status_to_string(status));
    return status == CAIRO_STATUS_SUCCESS;
}

static void dip(struct paper *paper, enum ink ink)
{
    static const double colours[][3] = {
        [INK_BLACK] = {0.07, 0.08, 0.12}, [INK_GREY] = {0.36, 0.38, 0.43},
        [INK_BLUE] = {0.08, 0.33, 0.66},  [INK_RED] = {0.74, 0.1, 0.1},
        [INK_GREEN] = {0.08, 0.44, 0.24}, [INK_FAINT] = {0.82, 0.83, 0.86},
    };
    cairo_set_source_rgb(paper->cairo, colours[ink][0], colours[ink][1], colours[ink][2]);
}

static PangoLayout *set_passage(struct paper *paper, struct passage passage, double width)
{
    const char *code = passage.language ? passage.language : "en";
    pango_context_set_language(paper->pango,
                               pango_language_from_string(language_code_for_fonts(code)));
    PangoLayout *layout = pango_layout_new(paper->pango);
    PangoFontDescription *font = pango_font_description_from_string("Noto Sans, Noto Sans Arabic");
    pango_font_description_set_weight(font, passage.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_font_description_set_absolute_size(font, passage.size * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, pango_units_from_double(width));
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    if (passage.most_lines) {
        pango_layout_set_height(layout, -passage.most_lines);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
    }
    g_autofree char *text = g_utf8_make_valid(passage.text, -1);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

static double height_of(PangoLayout *layout)
{
    int height;
    pango_layout_get_size(layout, NULL, &height);
    return pango_units_to_double(height);
}

static double show(struct paper *paper, PangoLayout *layout, enum ink ink, double x, double y)
{
    dip(paper, ink);
    cairo_move_to(paper->cairo, x, y);
    pango_cairo_show_layout(paper->cairo, layout);
    cairo_new_path(paper->cairo);
    return height_of(layout);
}

double paper_measure(struct paper *paper, struct passage passage, double width)
{
    g_autoptr(PangoLayout) layout = set_passage(paper, passage, width);
    return height_of(layout);
}

double paper_place(struct paper *paper, struct passage passage, double x, double y, double width)
{
    g_autoptr(PangoLayout) layout = set_passage(paper, passage, width);
    return show(paper, layout, passage.ink, x, y);
}

void paper_turn(struct paper *paper)
{
    cairo_show_page(paper->cairo);
    paper->y = PAPER_TOP;
    const double y = PAPER_TOP - 26, half = PAPER_WIDTH / 2;
    g_autofree char *place = g_strdup_printf("Page %u · %s", ++paper->page, paper->section);
    paper_place(paper, (struct passage){paper->title, 8, .ink = INK_GREY, .most_lines = 1},
                PAPER_LEFT, y, half);
    g_autoptr(PangoLayout) layout =
        set_passage(paper, (struct passage){place, 8, .most_lines = 1}, half);
    pango_layout_set_alignment(layout, PANGO_ALIGN_RIGHT);
    show(paper, layout, INK_GREY, PAPER_LEFT + half, y);
}

void paper_need(struct paper *paper, double height)
{
    if (paper->y + height > PAPER_BOTTOM)
        paper_turn(paper);
}

void paper_bookmark(struct paper *paper, const char *name)
{
    g_autofree char *link = g_strdup_printf("page=%u", paper->page);
    cairo_pdf_surface_add_outline(cairo_get_target(paper->cairo), CAIRO_PDF_OUTLINE_ROOT, name,
                                  link, 0);
}

void paper_write(struct paper *paper, struct passage passage, double gap)
{
    paper_need(paper, paper_measure(paper, passage, PAPER_WIDTH));
    paper->y += paper_place(paper, passage, PAPER_LEFT, paper->y, PAPER_WIDTH) + gap;
}

void paper_rule(struct paper *paper, double x, double y, double width, enum ink ink)
{
    dip(paper, ink);
    cairo_rectangle(paper->cairo, x, y, width, 0.5);
    cairo_fill(paper->cairo);
}

void paper_box(struct paper *paper, double x, double y)
{
    dip(paper, INK_GREY);
    cairo_set_line_width(paper->cairo, 0.7);
    cairo_rectangle(paper->cairo, x, y, 10, 10);
    cairo_stroke(paper->cairo);
}

void paper_picture(struct paper *paper, GBytes *jpeg, int columns, int rows,
                   cairo_rectangle_t place)
{
    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, columns, rows);
    cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_JPEG, g_bytes_get_data(jpeg, NULL),
                                g_bytes_get_size(jpeg), NULL, NULL);
    cairo_save(paper->cairo);
    cairo_translate(paper->cairo, place.x, place.y);
    cairo_scale(paper->cairo, place.width / columns, place.height / rows);
    cairo_set_source_surface(paper->cairo, image, 0, 0);
    cairo_paint(paper->cairo);
    cairo_restore(paper->cairo);
    cairo_surface_destroy(image);
}
