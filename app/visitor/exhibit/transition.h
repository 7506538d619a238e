/* One lot of atoms giving way to the next: when, to which, and the fade between them. */
#pragma once

#include "app/visitor/exhibit/state.h"

/* Lights the scene's button and sets its temperature; the atoms follow after fading out. */
void exhibit_choose_scene(struct exhibit *exhibit, enum scene_id scene, enum change why);
void transition_follow(struct exhibit *exhibit, double seconds);
/* Call before the exhibit takes these up. Atoms that would no longer suit them are given up. */
void transition_configure(struct exhibit *exhibit, const struct settings *settings,
                          const struct layout *layout);
