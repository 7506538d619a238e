/* The physics on the processor's cores, in the widest vectors it has. */
#pragma once

#include "app/physics/engine.h"

/* NULL, with the cause logged, on failure. The same setup gives the same run. The environment
 * variable QUENCH_VECTOR_BITS (128, 256 or 512) forces a width, and fails if the processor lacks
 * it. */
struct engine *cpu_engine_create(const struct engine_setup *setup);
