#include "app/visitor/exhibit/commentary.h"

#include "app/visitor/exhibit/fingers.h"

void commentary_follow(struct exhibit *exhibit, const struct sample *sample, double seconds)
{
    struct show *show = &exhibit->show;
    struct view_finger fingers[MAX_FINGERS];
    const bool touched = fingers_list(exhibit, fingers) > 0;
    const bool visitor = exhibit->visit.active;
    const struct observation seen = {&sample->stats, sample->grains, show->start.atoms,
                                     show->target, touched};
    gauge_update(&show->gauge, &show->scene.descriptor->borders, &seen,
                 seconds * exhibit_slowdown(exhibit) * sample->pace_ratio);
    history_update(&exhibit->history, &show->scene, &show->gauge, seconds);
    lens_follow(&exhibit->lens, &show->sight,
                &(struct lens_facts){&exhibit->layout, &show->start, &exhibit->touch, &sample->tag,
                                     show_solidity(show), visitor},
                seconds);
    if (visitor)
        visit_watch(&exhibit->visit, show->scene.id, exhibit->language, show->gauge.phase);

    const struct story_facts events = {
        .scene = &show->scene,
        .gauge = &show->gauge,
        .start_serial = show->start.serial,
        .visitor = visitor,
        .saw_fluid = exhibit->visit.saw_fluid,
        .touched = touched,
        .strained = sample->strained,
    };
    story_update(&show->story, &events, seconds);
    const struct narrator_facts facts = {
        .gauge = &show->gauge,
        .story = &show->story,
        .grains = sample->grains,
        .finger = touched ? fingers : NULL,
        .atoms = show->start.atoms,
        .invite = !visitor && show->cue.invite,
        .remelting = exhibit->quench.stage == QUENCH_MELTING,
        .falls = show->start.gravity > 0,
        .anneals = show->scene.descriptor->challenge == CHALLENGE_ONE_CRYSTAL,
    };
    narrator_update(&show->narrator, &facts, seconds);
}
