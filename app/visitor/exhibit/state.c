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
