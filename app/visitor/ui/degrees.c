#include "app/visitor/ui/degrees.h"

#include <math.h>

#include "app/visitor/exhibit/readout.h"
#include "app/visitor/ui/text.h"

void degrees_draw_readout(struct canvas *canvas)
{
    const struct substance *substance = scene_descriptors[canvas->view->scene]->substance;
    struct rect area = canvas->layout.readout;
    char number[32];
    const bool reads = readout_format(substance, canvas->settings->exhibit_degrees,
                                      canvas->view->readout, number, sizeof number);
    if (reads)
        text_plain(canvas, PANEL_DEGREES, number,
                   (struct text_style){3.7f, true, ALIGN_LEFT, THEME_TEXT},
                   rect_cut_bottom(&area, canvas_units(canvas, 4.6f), 0));
    const float size = !reads ? 2.7f : canvas->second_language ? 1.8f : 2.3f;
    const struct phrase name = {
        PANEL_SUBSTANCE, substance->name, 0, {size, true, ALIGN_LEFT, THEME_QUIET}};
    (reads ? text_brief : text_phrase)(canvas, &name, area);
}

/* As nearly centred on `x` as `room` lets it be. */
static struct rect near_to(float x, float width, struct rect room)
{
    return (struct rect){fmaxf(fminf(x - width / 2, room.x + room.width - width), room.x), room.y,
                         width, room.height};
}

static struct rect joined(struct rect a, struct rect b)
{
    const float left = fminf(a.x, b.x), right = fmaxf(a.x + a.width, b.x + b.width);
    return a.width > 0 ? (struct rect){left, b.y, right - left, b.height} : b;
}

struct rect degrees_draw_landmarks(struct canvas *canvas, struct rect row, struct rect taken,
                                   float end_room)
{
    const struct scene scene = scene_get(canvas->settings, canvas->view->scene);
    const struct substance *substance = scene.descriptor->substance;
    if (canvas->settings->exhibit_degrees == DEGREES_NONE || !substance_has_degrees(substance))
        return taken;
    const struct rect scale = canvas->layout.scale;
    const float unit = canvas->layout.unit;
    for (unsigned i = 0; i < MAX_LANDMARKS && substance->degrees.landmarks[i].name; i++) {
        const struct landmark landmark = substance->degrees.landmarks[i];
        const double temperature = substance_temperature(substance, landmark.kelvin);
        if (scene_clamp(&scene, temperature) != temperature)
            continue;
        const float x = scale.x + (float)scene_level(&scene, temperature) * scale.width;
        const struct phrase phrase = {
            PANEL_LANDMARK + i, landmark.name, 0, {2.1f, false, ALIGN_CENTRE, THEME_GOLD}};
        const float width = text_measure_brief(canvas, &phrase, row).x;
        struct rect label = near_to(x, width, rect_inset(row, end_room, 0));
        if (x < label.x || x > label.x + width)
            label = near_to(x, width, row);
        if (taken.width > 0 && joined(taken, label).width < taken.width + width + unit)
            continue;
        canvas_line(canvas, (struct point){x, scale.y + scale.height + 0.5f * unit},
                    (struct point){x, row.y - 0.1f * unit}, 0.35f * unit, THEME_GOLD);
        text_show(canvas, phrase.id, phrase.style, label);
        taken = joined(taken, label);
    }
    return taken;
}
