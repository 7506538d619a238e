/* The exhibit holds no atoms. It lists those that it wants kept, and the loop copies them. */
#pragma once

#include "app/scenes/descriptor.h"

#include <stdint.h>

/* One for each scene that was left, one for Undo, and the two results. */
enum { MAX_SNAPSHOTS = SCENE_COUNT + 3 };

enum { SNAPSHOT_ATOMS = 1, SNAPSHOT_PHOTO = 2 };

struct snapshot {
    uint64_t id;    /* never used twice; 0 for none */
    uint64_t start; /* the serial of the start whose atoms it is of */
    unsigned parts;
};
