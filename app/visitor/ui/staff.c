/* What only staff see. It is in English and never mirrored. */
#include <math.h>

#include "app/visitor/ui/parts.h"
#include "app/visitor/ui/text.h"

static void draw_row(struct canvas *canvas, const struct staff_page *page, int index,
                     struct rect rect)
{
    const struct page_row *row = &page->rows[index];
    const enum panel_id id = PANEL_PAGE_ROW + 2 * (unsigned)index;
    if (index == page->selected) {
        canvas_box(canvas, rect, canvas_units(canvas, 1), THEME_PLATE_LIT);
        canvas_frame(canvas, rect, canvas_units(canvas, 1), canvas_units(canvas, 0.25f), 0,
                     THEME_ICE);
    }
    rect = rect_inset(rect, canvas_units(canvas, 2), 0);
    struct text_style style = {3.1f, false, ALIGN_LEFT, row->warning ? THEME_FIRE : THEME_TEXT};
    if (*row->value) {
        text_plain(canvas, id + 1, row->value, style, rect_cut_right(&rect, rect.width * 0.6f, 0));
        style.colour = row->warning ? THEME_FIRE : THEME_QUIET;
    }
    text_plain(canvas, id, row->label, style, rect);
}

static void draw_mark(struct canvas *canvas, const struct page_mark *mark)
{
    const struct point at = {mark->place.x * canvas->layout.width,
                             mark->place.y * canvas->layout.height};
    const float size = canvas_units(canvas, 4.5f), width = canvas_units(canvas, 0.35f);
    if (mark->kind == PAGE_MARK_FINGER) {
        canvas_disc(canvas, at, size, colour_faded(THEME_FIRE, 0.7f));
        return;
    }
    const struct colour colour = mark->kind == PAGE_MARK_TARGET ? THEME_ICE : THEME_EDGE;
    canvas_ring(canvas, at, 0.6f * size, width, colour);
    canvas_line(canvas, (struct point){at.x - size, at.y}, (struct point){at.x + size, at.y}, width,
                colour);
    canvas_line(canvas, (struct point){at.x, at.y - size}, (struct point){at.x, at.y + size}, width,
                colour);
}

void staff_draw_page(struct canvas *canvas, const struct staff_page *page)
{
    const struct layout *layout = &canvas->layout;
    /* Words keep clear of the corners, where the crosshairs are. */
    const bool calibrates = page->mark_count > 0 && page->marks[0].kind != PAGE_MARK_FINGER;
    const float side = calibrates ? 0.2f * layout->width : canvas_units(canvas, 4);
    struct rect area = rect_inset((struct rect){0, 0, layout->width, layout->height},
                                  fmaxf(side, layout->width / 2 - canvas_units(canvas, 74)),
                                  canvas_units(canvas, 4));
    const float pad = canvas_units(canvas, 2);
    text_plain(canvas, PANEL_PAGE_TITLE, page->title,
               (struct text_style){5.2f, true, ALIGN_LEFT, THEME_TEXT},
               rect_inset(rect_cut_top(&area, canvas_units(canvas, 10), pad), pad, 0));
    text_plain(canvas, PANEL_PAGE_FOOTER, page->footer,
               (struct text_style){2.6f, false, ALIGN_LEFT, THEME_QUIET},
               rect_inset(rect_cut_bottom(&area, canvas_units(canvas, 7), 0), pad, 0));
    const int rows = CLAMP(page->row_count, 0, PAGE_ROWS);
    const float height = floorf(fminf(area.height / (float)MAX(rows, 1), canvas_units(canvas, 7)));
    for (int i = 0; i < rows; i++)
        draw_row(canvas, page, i, rect_cut_top(&area, height, 0));
    for (int i = 0; i < MIN(page->mark_count, PAGE_MARKS); i++)
        draw_mark(canvas, &page->marks[i]);
}

void staff_draw_notice(struct canvas *canvas, const char *notice)
{
    const struct text_style style = {3, false, ALIGN_LEFT, THEME_TEXT};
    const float pad = canvas_units(canvas, 2.4f);
    struct rect area = rect_inset(canvas->layout.viewport, 3 * pad, 3 * pad);
    area = rect_cut_bottom(&area, area.height / 2, 0);
    const struct point size = text_measure(canvas, PANEL_NOTICE, notice, NULL, style, area);
    const struct rect words =
        text_place(rect_cut_bottom(&area, size.y, 0), size.x, size.y, ALIGN_CENTRE);
    const struct rect plate = rect_inset(words, -pad, -pad);
    canvas_box(canvas, plate, pad / 2, THEME_NIGHT);
    canvas_frame(canvas, plate, pad / 2, canvas_units(canvas, 0.35f), 0, THEME_FIRE);
    text_show(canvas, PANEL_NOTICE, style, words);
}
