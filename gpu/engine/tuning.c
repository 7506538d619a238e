#include "gpu/engine/tuning.h"

#include <glib.h>
#include <math.h>

#include "shaders/engine/layout.h"

#define VENDOR_BROADCOM 0x14e4

/* A large GPU spends a small system's step waiting for memory and for the next dispatch. So it
 * shares each atom among several invocations, and buys rare sorts with a thick skin. Measured on an
 * NVIDIA H100. */
static struct tuning for_discrete_gpu(uint32_t atom_count)
{
    if (atom_count <= 30000)
        return (struct tuning){.group_size = 160, .slices = 5, .run_width = 8, .skin = 1.2f};
    if (atom_count <= 400000)
        return (struct tuning){.group_size = 128, .slices = 2, .run_width = 8, .skin = 0.7f};
    return (struct tuning){.group_size = 128, .slices = 1, .run_width = 4, .skin = 0.45f};
}

struct tuning tuning_choose(const struct gpu *gpu, const struct engine_setup *setup)
{
    const struct system *system = setup->system;
    struct tuning tuning = {.group_size = 128, .slices = 1, .run_width = 4, .skin = 0.6f};
    if (gpu->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU)
        tuning = for_discrete_gpu(system->count);
    tuning.few_registers = gpu->properties.vendorID == VENDOR_BROADCOM;
    if (tuning.few_registers)
        tuning.run_width = 2;
    tuning.fetch_early = !tuning.few_registers && !gpu_is_software(gpu);
    /* lavapipe reads texels several times as fast as a storage buffer. */
    tuning.texel_reads = gpu_is_software(gpu);

    /* Longer steps cross a skin sooner, so they want a thicker one. But the neighbours within it
     * must fit into a list, with 15% to spare. */
    const double density = system->count / (system->box.width * system->box.height);
    const double wanted = tuning.skin + 40 * (setup->dt - 0.005);
    const double fitting = sqrt(0.85 * 4 * LIST_BLOCKS / (G_PI * density)) - CUTOFF;
    tuning.skin = (float)fmax(fmin(wanted, fitting), 0.3);
    return tuning;
}
