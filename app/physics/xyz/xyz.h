/* Extended XYZ files, which OVITO and ASE read and write. Failures are logged with their cause. */
#pragma once

#include "app/physics/system.h"

/* Loads the last frame. Atoms outside a periodic box are wrapped into it; velocities that the file
 * lacks are zero. A mixture's kinds are the file's two species. On failure `system` is zeroed. */
bool xyz_load(const char *path, const struct model *model, struct system *system);

/* Whether xyz_save can be expected to work: ask before a long run. */
bool xyz_can_save(const char *path);
/* Replaces the file only once the new one is whole. */
bool xyz_save(const char *path, const struct system *system, double potential_energy,
              double virial_pressure);
