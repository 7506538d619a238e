/* What a frame says of itself. Whoever finds a fault only reports it; recovery.h decides. */
#pragma once

enum fault {
    FAULT_NONE,
    FAULT_ATOMS,  /* some are lost or not finite, or the engine's step counter stood still */
    FAULT_DEVICE, /* a call to Vulkan, DRM or an engine failed, with the cause logged */
    FAULT_HUNG,   /* the GPU never finished its work, and only a new process can let go of it */
};
