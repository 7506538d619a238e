#include "gpu/target.h"

#include <stdatomic.h>

uint64_t gpu_target_new_generation(void)
{
    static atomic_uint_least64_t last;
    return ++last;
}
