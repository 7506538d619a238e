/* An XYZ file is refused, by the reader or by system_check, or gives finite atoms in their box. */
#include <math.h>

#include "app/physics/xyz/xyz.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct system system;
    if (!xyz_load(fuzz_file(data, size), size % 2 ? &model_salt : &model_argon, &system)) {
        g_assert(!system.atoms);
        return 0;
    }
    const uint32_t accepted = system_check(&system) ? system.count : 0;
    for (const struct atom *atom = system.atoms; atom < system.atoms + accepted; atom++) {
        g_assert(atom->x >= 0 && atom->x <= system.box.width);
        g_assert(atom->y >= 0 && atom->y <= system.box.height);
        g_assert(isfinite(system.box.width) && isfinite(system.box.height));
        g_assert(isfinite(atom->vx) && isfinite(atom->vy));
    }
    system_finish(&system);
    return 0;
}
