/* The state that `quench simulate` starts from. */
#pragma once

#include "app/cli/simulate/options.h"

/* Also settles the thermostat's temperature if none was given. False, with the cause logged, for
 * a start that cannot be made. */
bool simulate_initial_state(struct simulate_options *options, struct system *system);
