#include "app/visitor/exhibit/quench.h"

#include "app/visitor/exhibit/keep.h"
#include "app/visitor/exhibit/state.h"

#define RISE_SECONDS 0.5  /* for the handle to reach the hot end, so that the eye can follow it */
#define FLUID_SECONDS 2.0 /* after which nothing of the old crystals is left to grow again */
/* A museum's range of temperatures may be too narrow to melt or to freeze. */
#define LONGEST_MELTING 25.0
#define LONGEST_COOLING 12.0
/* Taps this close together leave the new crystals standing for a while. */
#define HAMMERING SECONDS(1)
#define STANDING_SECONDS 5.0
#define NEARLY 1.15

static void enter(struct quench *quench, int stage)
{
    *quench = (struct quench){.stage = stage, .tapped = quench->tapped};
}

static void cool(struct exhibit *exhibit)
{
    const struct scene *scene = &exhibit->chosen;
    exhibit->target = scene_clamp(scene, MIN(exhibit->target, scene->settings.quench_temperature));
    enter(&exhibit->quench, QUENCH_COOLING);
}

/* Nothing is left of the old crystals, or of a blend's old maze. */
static bool is_blank(const struct gauge *gauge)
{
    return phase_is_fluid(gauge->phase) && gauge->blending.state <= BLEND_MIXED;
}

static void begin(struct exhibit *exhibit)
{
    const struct scene *scene = &exhibit->chosen;
    const struct gauge *gauge = &exhibit->show.gauge;
    const double cold = NEARLY * scene_clamp(scene, scene->settings.quench_temperature);
    if (is_blank(gauge) && gauge->heat.now > cold) {
        cool(exhibit);
        return;
    }
    keep_for_undo(exhibit, THREAT_MELTING);
    enter(&exhibit->quench, QUENCH_MELTING);
    exhibit->quench.first_level = scene_level(scene, exhibit->target);
    exhibit->visit.heated = true;
}

void quench_press(struct exhibit *exhibit, time_us now)
{
    struct quench *quench = &exhibit->quench;
    const bool hammered = now - quench->tapped < HAMMERING;
    quench->tapped = now;
    if (quench->stage == QUENCH_MELTING ||
        (quench->stage == QUENCH_COOLING && (quench->reached_seconds == 0 || hammered)))
        return;
    if (exhibit->change == CHANGE_NONE)
        begin(exhibit);
    else
        enter(quench, QUENCH_WAITING); /* for the atoms that are on their way */
}

static void follow_melting(struct exhibit *exhibit, double seconds)
{
    struct quench *quench = &exhibit->quench;
    const bool risen = quench->seconds >= RISE_SECONDS;
    const bool fluid = risen && is_blank(&exhibit->show.gauge);
    quench->reached_seconds = fluid ? quench->reached_seconds + seconds : 0;
    exhibit->target = scene_temperature_at_level(
        &exhibit->chosen,
        quench->first_level + (1 - quench->first_level) * MIN(quench->seconds / RISE_SECONDS, 1));
    if (quench->reached_seconds >= FLUID_SECONDS || quench->seconds >= LONGEST_MELTING)
        cool(exhibit);
}

void quench_follow(struct exhibit *exhibit, double seconds)
{
    struct quench *quench = &exhibit->quench;
    if (quench->stage == QUENCH_IDLE || exhibit->change != CHANGE_NONE)
        return;
    quench->seconds += seconds;
    if (quench->stage == QUENCH_WAITING) {
        begin(exhibit);
    } else if (quench->stage == QUENCH_MELTING) {
        follow_melting(exhibit, seconds);
    } else {
        const struct gauge *gauge = &exhibit->show.gauge;
        if (gauge->phase == PHASE_SOLID || gauge->blending.state == BLEND_SEPARATED)
            quench->reached_seconds += seconds;
        if (quench->reached_seconds >= STANDING_SECONDS || quench->seconds >= LONGEST_COOLING)
            enter(quench, QUENCH_IDLE);
    }
}
