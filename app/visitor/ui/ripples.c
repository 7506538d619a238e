/* The answer to a touch: a button's or the plot's outline spreads, and elsewhere a ring does. */
#include "app/visitor/ui/parts.h"

static struct rect source_of(const struct canvas *canvas, struct point place)
{
    const struct layout *layout = &canvas->layout;
    const struct point pixel = {place.x * layout->width, place.y * layout->height};
    const enum control control = layout_hit(layout, place);
    const float pad = canvas_units(canvas, 0.6f);
    if (control >= CONTROL_QUENCH && layout->controls[control].width > 0)
        return layout->controls[control];
    if (rect_holds(layout->plot, pixel))
        return rect_inset(layout->plot, -pad, -pad);
    return rect_around(pixel, 2 * pad, 2 * pad);
}

void ripples_draw(struct canvas *canvas)
{
    const struct view *view = canvas->view;
    for (unsigned i = 0; i < view->ripple_count; i++) {
        const struct rect source = source_of(canvas, view->ripples[i].place);
        const float left = 1 - view->ripples[i].age, corner = canvas_units(canvas, 2);
        const float reach = canvas_units(canvas, source.width < 2 * corner ? 4 : 1.6f);
        const float spread = reach * (1 - left * left);
        canvas_frame(canvas, rect_inset(source, -spread, -spread), corner + spread,
                     canvas_units(canvas, 0.45f), 0, colour_faded(THEME_ICE, left));
    }
}
