/* The snapshots that the exhibit wants kept. They lie in the processor's memory, and so outlast
 * the engine and the GPU that they came from. */
#pragma once

#include "app/loop/physics.h"

/* Starts zeroed. */
struct shelf {
    struct shelved {
        uint64_t id;
        struct saved_atoms saved; /* empty if only the photo was wanted */
        struct photo *photo;      /* or NULL */
    } items[MAX_SNAPSHOTS + 1];   /* and the one that is about to start */
};

/* Lets go of what is no longer wanted, and copies what is newly wanted from `physics`, which must
 * be between steps. What cannot be copied is reported to the exhibit as lost. False if the engine
 * failed. */
bool shelf_update(struct shelf *shelf, struct exhibit *exhibit, struct physics *physics);
/* NULL if they are not there. */
const struct saved_atoms *shelf_atoms(const struct shelf *shelf, uint64_t id);
/* Hands the view the photos that it names. They last until the next shelf_update. */
void shelf_show(const struct shelf *shelf, struct view *view);
void shelf_finish(struct shelf *shelf);
