#include "app/visitor/exhibit/tour.h"

#include "app/visitor/exhibit/ease.h"

#define GHOST_FADE 0.6

struct tour tour_resume(enum scene_id scene)
{
    return (struct tour){.act = scene_descriptors[scene]->tour.resume - 1};
}

bool tour_advance(struct tour *tour, enum scene_id scene, double seconds)
{
    const struct tour_act *act = &scene_descriptors[scene]->tour.acts[tour->act];
    tour->seconds = fmin(tour->seconds + seconds, act->seconds);
    if (tour->seconds < act->seconds)
        return true;
    if (act[1].seconds == 0)
        return false;
    *tour = (struct tour){.act = tour->act + 1};
    return true;
}

/* A wave across the box. Under gravity the atoms lie low, and the hand lifts some and lets go. */
static struct point ghost_place(const struct scene *scene, enum touch_tool tool, double progress)
{
    const float wave = (float)sin(2 * G_PI * progress), along = (float)progress;
    if (scene->settings.gravity == 0)
        return (struct point){0.15f + 0.7f * along, 0.5f + 0.2f * wave};
    if (tool == TOOL_HAND)
        return (struct point){0.5f, 0.42f - 0.17f * (float)cos(G_PI * progress)};
    return (struct point){0.3f + 0.4f * along, 0.2f + 0.06f * wave};
}

struct cue tour_cue(const struct tour *tour, const struct scene *scene)
{
    const struct tour_act *act = &scene->descriptor->tour.acts[tour->act];
    const double progress = tour->seconds / act->seconds;
    struct cue cue = {.invite = act->role == ACT_INVITES,
                      .lowers_lid = act->role == ACT_LOWERS_LID};
    cue.temperature =
        act->from == ACT_QUENCH
            ? scene_clamp(scene, scene->settings.quench_temperature)
            : scene_temperature_at_travel(scene, act->from + (act->to - act->from) * progress);
    if (act->role >= ACT_SHOWS_FLAME) {
        cue.ghost_tool = act->role == ACT_SHOWS_FLAME ? TOOL_FLAME
                         : act->role == ACT_SHOWS_ICE ? TOOL_ICE
                                                      : TOOL_HAND;
        const double from_ends = fmin(tour->seconds, act->seconds - tour->seconds);
        cue.ghost = (float)ease_clamp(from_ends / GHOST_FADE);
        cue.ghost_place = ghost_place(scene, cue.ghost_tool, progress);
    }
    return cue;
}
