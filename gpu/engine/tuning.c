#include "gpu/engine/tuning.h"
#include <stdlib.h>

struct tuning tuning_choose(const struct gpu *gpu, uint32_t atom_count)
{
    (void)gpu;(void)atom_count;
    struct tuning t = {128, 1, 0.6f};
    if (getenv("G")) t.group_size = (uint32_t)atoi(getenv("G"));
    if (getenv("B")) t.pass_blocks = (uint32_t)atoi(getenv("B"));
    if (getenv("S")) t.skin = (float)atof(getenv("S"));
    return t;
}
