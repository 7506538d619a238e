/* The choices that differ between kinds of GPU. None of them changes the physics. */
#pragma once

#include "app/physics/engine.h"
#include "gpu/device.h"

struct tuning {
    uint32_t group_size;
    uint32_t slices;    /* invocations that share an atom in a step, to fill a large GPU */
    uint32_t run_width; /* atoms fetched together while building lists */
    bool fetch_early;   /* hide the delay of memory, for a GPU that has registers to spare */
    bool few_registers; /* fetch several atoms together only where it matters most */
    bool texel_reads;   /* read atoms and lists as texels rather than from storage buffers */
    float skin;
};

struct tuning tuning_choose(const struct gpu *gpu, const struct engine_setup *setup);
