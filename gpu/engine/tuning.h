/* The choices that differ between kinds of GPU. None of them changes the physics. */
#pragma once

#include "gpu/device.h"

struct tuning {
    uint32_t group_size;
    uint32_t pass_blocks; /* blocks of four neighbours in one pass of the pair loop */
    float skin;
};

struct tuning tuning_choose(const struct gpu *gpu, uint32_t atom_count);
