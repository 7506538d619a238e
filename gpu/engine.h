/* The physics in Vulkan compute. */
#pragma once

#include "app/physics/engine.h"

struct gpu;

/* NULL, with the cause logged, on failure. `gpu` must outlive the engine. */
struct engine *gpu_engine_create(struct gpu *gpu, const struct engine_setup *setup);
