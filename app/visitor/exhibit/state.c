/* Questions about the exhibit's state that more than one of its files asks. */
#include "app/visitor/exhibit/state.h"

#define CALM_SLOWDOWN 0.5

enum mode exhibit_mode(const struct exhibit *exhibit)
{
    if (exhibit->setup)
        return MODE_SETUP;
    if (exhibit->visit.active)
        return MODE_VISITOR;
    return exhibit->open || exhibit->now < exhibit->awake_until ? MODE_ATTRACT : MODE_CLOSED;
}

double exhibit_slowdown(const struct exhibit *exhibit)
{
    return exhibit->settings.exhibit_calm ? CALM_SLOWDOWN : 1;
}

double show_solidity(const struct show *show)
{
    const struct phase_border border = show->scene.descriptor->borders.order;
    return CLAMP((show->gauge.order.now - border.low) / (border.high - border.low), 0, 1);
}

struct snapshot exhibit_new_snapshot(struct exhibit *exhibit, unsigned parts)
{
    return (struct snapshot){++exhibit->snapshots, exhibit->show.start.serial, parts};
}

unsigned exhibit_list_snapshots(const struct exhibit *exhibit, struct snapshot *list)
{
    unsigned count = 0;
    list[count] = exhibit->keep.undo.kept.snapshot;
    count += list[count].id != 0;
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        list[count] = exhibit->keep.left[scene].snapshot;
        count += list[count].id != 0;
    }
    for (int cooling = 0; cooling < COOLING_COUNT; cooling++) {
        list[count] = exhibit->results.cards[cooling].snapshot;
        count += list[count].id != 0;
    }
    return count;
}
