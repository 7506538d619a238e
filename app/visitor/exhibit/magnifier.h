/* The magnifier: follows one atom and keeps its trail. */
#pragma once

#include "app/visitor/exhibit/view.h"

/* Tags the atom nearest the middle of them all. */
uint32_t magnifier_choose_atom(const struct system *system);
/* `magnifier` starts zeroed for each scene. The lens stays still while the atom only trembles, so
 * that the trembling shows. */
void magnifier_follow(struct magnifier *magnifier, struct box box, uint32_t index, sprite atom,
                      double seconds);
