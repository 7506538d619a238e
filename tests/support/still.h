/* A scene simulated to a telling moment and stopped there, with a view of it that can be altered
 * freely. The atoms are real; the view's readings and plot are samples. */
#pragma once

#include "app/physics/engine.h"
#include "app/visitor/exhibit/view.h"

struct still {
    struct engine *engine;
    struct view view;
};

/* For a picture of this size. False, with the cause logged, on failure. */
bool still_init(struct still *still, const struct settings *settings, enum scene_id scene,
                unsigned width, unsigned height);
void still_finish(struct still *still);
