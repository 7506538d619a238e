/* Views, filled in by hand, with each of the panels that come and go. */
#pragma once

#include "app/visitor/exhibit/view.h"

enum panel_set {
    PANELS_TO_THE_ZONE, /* with Undo, and the fast result alone */
    PANELS_IN_THE_ZONE, /* with the slow result alone */
    PANELS_WON,         /* with Undo and both results */
    PANELS_ASKING,      /* and the knob turned past an end */
    PANEL_SETS
};

void panels_fill(struct view *view, enum panel_set set, const struct photo *photo);
