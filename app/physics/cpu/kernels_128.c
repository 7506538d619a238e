#define LANES 4
#define KERNELS kernels_128
#ifdef __aarch64__
#define KERNELS_NAME "NEON"
#else
#define KERNELS_NAME "SSE2"
#endif
#include "app/physics/cpu/kernel_table.h"
