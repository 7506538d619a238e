#include "app/visitor/exhibit/history.h"

#include "app/visitor/exhibit/ease.h"

#define POINT_SECONDS 0.2
#define POINT_SPACING (1.0f / (PLOT_POINTS - 1))

void history_restart(struct history *history, enum plot_kind kind)
{
    *history = (struct history){.plot = {.kind = kind, .revision = history->plot.revision + 1}};
}

/* Fills from the left, then scrolls. */
static void add_in_time(struct plot *plot, double value)
{
    if (plot->count == PLOT_POINTS) {
        plot->count--;
        for (uint32_t i = 0; i < plot->count; i++)
            plot->points[i].y = plot->points[i + 1].y;
    }
    plot->points[plot->count] =
        (struct point){(float)plot->count * POINT_SPACING, (float)ease_clamp(value)};
    plot->count++;
}

/* The curve grows as heat goes in and is drawn back as heat comes out, so it never tangles. The
 * last point is the present, and is kept only once it is clear of the one before. */
static void add_in_heat(struct plot *plot, struct point now)
{
    const struct point *points = plot->points;
    while (plot->count > 0 && points[plot->count - 1].x >= now.x)
        plot->count--;
    if (plot->count == PLOT_POINTS ||
        (plot->count > 1 && points[plot->count - 1].x - points[plot->count - 2].x < POINT_SPACING))
        plot->count--;
    plot->points[plot->count++] = now;
}

void history_update(struct history *history, const struct scene *scene, const struct gauge *gauge,
                    double seconds)
{
    history->wait -= seconds;
    if (history->wait > 0)
        return;
    history->wait = fmax(history->wait + POINT_SECONDS, 0);
    struct plot *plot = &history->plot;
    plot->revision++;
    if (plot->kind == PLOT_SEPARATION) {
        add_in_time(plot, 2 * gauge->like.now - 1);
        return;
    }
    if (plot->kind != PLOT_HEATING) {
        add_in_time(plot, plot->kind == PLOT_CRYSTALLINE ? gauge->ordered : gauge->condensed);
        return;
    }
    const double least =
        scene->descriptor->substance->solid_energy + scene->settings.min_temperature;
    const double most = scene->descriptor->substance->gas_energy + scene->settings.max_temperature;
    add_in_heat(plot,
                (struct point){(float)ease_clamp((gauge->energy.now + gauge->field_energy - least) /
                                                 (most - least)),
                               (float)scene_level(scene, gauge->heat.now)});
}
