#include "tests/support/panels.h"

void panels_fill(struct view *view, enum panel_set set, const struct photo *photo)
{
    if (set == PANELS_ASKING) {
        view->prompt = (struct view_prompt){true, 1, 9.5f, 10};
        view->overturn = view->language % 2 ? 1.0f : -1.0f;
        view->target_level = view->overturn > 0 ? 1.0f : 0.0f;
        return;
    }
    view->caption = CAPTION_CHALLENGE;
    view->challenge = (struct challenge){
        .state = set == PANELS_WON ? CHALLENGE_WON : CHALLENGE_OPEN,
        .zone_low = 0.37f,
        .zone_high = 0.46f,
        .in_zone = set != PANELS_TO_THE_ZONE,
        .share = 0.15f + 0.22f * (float)set,
        .goal = 0.55f,
        .won_seconds = set == PANELS_WON ? 30 : 0,
    };
    view->target_level = view->level = view->challenge.in_zone ? 0.42f : 0.1f;
    view->results.presence = 1;
    if (set != PANELS_IN_THE_ZONE) {
        view->undo = (struct view_undo){true, 1, {1, photo}};
        view->results.cards[COOLED_FAST] = (struct view_card){{2, photo}, 188};
    }
    if (set != PANELS_TO_THE_ZONE)
        view->results.cards[COOLED_SLOWLY] = (struct view_card){{3, photo}, 5};
}
