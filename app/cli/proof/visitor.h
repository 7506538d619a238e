/* A visitor who reads the screen, and does what it takes to bring each moment about. */
#pragma once

#include "app/cli/proof/stage.h"

/* Each moment that comes about is taken once; the settings may rule some out. The same options give
 * the same visit. False, with the cause logged, on failure. */
bool visitor_play(const struct stage_options *options);
