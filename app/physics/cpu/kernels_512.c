#ifdef __x86_64__
#define LANES 16
#define KERNELS kernels_512
#define KERNELS_NAME "AVX-512"
#include "app/physics/cpu/kernel_table.h"
#endif
