#include "app/visitor/exhibit/tour.h"

#include "app/visitor/exhibit/ease.h"

#define QUENCH (-1.0) /* in place of a travel: the scene's quench temperature */
#define GHOST_FADE 0.6

enum show { SHOW_PHYSICS, SHOW_INVITE, SHOW_GHOST };

/* The knob's travel goes evenly from one value to the other. */
struct act {
    double seconds;
    double from, to;
    enum show show;
};

static const struct act crystals[] = {
    {6, QUENCH, QUENCH, SHOW_INVITE}, /* a mosaic grows */
    {3, QUENCH, QUENCH, SHOW_PHYSICS}, {7, QUENCH, QUENCH, SHOW_GHOST},
    {3, QUENCH, QUENCH, SHOW_INVITE},  {8, 0.2, 1, SHOW_PHYSICS}, /* melt */
    {2, 1, 1, SHOW_PHYSICS},           {8, QUENCH, QUENCH, SHOW_PHYSICS},
    {4, QUENCH, QUENCH, SHOW_INVITE},  {4, 0.3, 1, SHOW_PHYSICS},      /* melt again */
    {2, 1, 1, SHOW_PHYSICS},           {18, 0.55, 0.22, SHOW_PHYSICS}, /* anneal */
    {5, QUENCH, QUENCH, SHOW_PHYSICS}, {4, QUENCH, QUENCH, SHOW_INVITE},
};

static const struct act jar[] = {
    {3, 0, 0, SHOW_INVITE},        {9, 0.55, 0.55, SHOW_PHYSICS}, /* melt */
    {3, 0.55, 0.55, SHOW_INVITE},  {8, 1, 1, SHOW_PHYSICS},       /* boil */
    {9, 0.3, 0.3, SHOW_PHYSICS},                                  /* rain */
    {7, 0.05, 0.05, SHOW_PHYSICS}, {3, 0.05, 0.05, SHOW_INVITE},
};

static const struct act droplets[] = {
    {3, 0.9, 0.9, SHOW_INVITE},        {4, 0.65, 0.35, SHOW_PHYSICS}, /* condense */
    {7, QUENCH, QUENCH, SHOW_PHYSICS}, {6, QUENCH, QUENCH, SHOW_GHOST},
    {8, 0.4, 1, SHOW_PHYSICS}, /* evaporate */
};

static const struct cycle {
    const struct act *acts;
    unsigned count;
    unsigned resume; /* an act that makes sense whatever state the atoms are in */
} cycles[SCENE_COUNT] = {
    [SCENE_CRYSTALS] = {crystals, G_N_ELEMENTS(crystals), 3},
    [SCENE_JAR] = {jar, G_N_ELEMENTS(jar), 2},
    [SCENE_DROPLETS] = {droplets, G_N_ELEMENTS(droplets), 0},
};

struct tour tour_resume(enum exhibit_scene scene)
{
    return (struct tour){.act = cycles[scene].resume};
}

bool tour_advance(struct tour *tour, enum exhibit_scene scene, double seconds)
{
    const struct cycle *cycle = &cycles[scene];
    const double length = cycle->acts[tour->act].seconds;
    tour->seconds = fmin(tour->seconds + seconds, length);
    if (tour->seconds < length)
        return true;
    if (tour->act + 1 == cycle->count)
        return false;
    *tour = (struct tour){.act = tour->act + 1};
    return true;
}

struct cue tour_cue(const struct tour *tour, const struct scene *scene)
{
    const struct act *act = &cycles[scene->id].acts[tour->act];
    const double progress = tour->seconds / act->seconds;
    struct cue cue = {.invite = act->show == SHOW_INVITE, .quenched = act->from == QUENCH};
    cue.temperature =
        cue.quenched
            ? scene_clamp(scene, scene->settings.quench_temperature)
            : scene_temperature_at_travel(scene, act->from + (act->to - act->from) * progress);
    if (act->show == SHOW_GHOST) {
        const double from_ends = fmin(tour->seconds, act->seconds - tour->seconds);
        cue.ghost = (float)ease_clamp(from_ends / GHOST_FADE);
        cue.ghost_place = (struct point){(float)(0.15 + 0.7 * progress),
                                         (float)(0.5 + 0.2 * sin(2 * G_PI * progress))};
    }
    return cue;
}
