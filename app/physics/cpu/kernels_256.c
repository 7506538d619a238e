#ifdef __x86_64__
#define LANES 8
#define KERNELS kernels_256
#define KERNELS_NAME "AVX2"
#include "app/physics/cpu/kernel_table.h"
#endif
