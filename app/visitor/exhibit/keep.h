/* The ways back within one visit: each scene as it was left, and Undo for a solid that a visitor
 * made and one tap destroyed. */
#pragma once

#include "app/visitor/exhibit/state.h"

enum threat {
    THREAT_MELTING, /* Undo is offered only if the solid does melt */
    THREAT_LEAVING,
};

/* Call before a single tap or push acts. Does nothing unless there is something to lose. */
void keep_for_undo(struct exhibit *exhibit, enum threat threat);
/* Call before the target jumps there. */
void keep_before_jump(struct exhibit *exhibit, double temperature);
/* Makes the atoms on offer those that their scene comes back to, and returns that scene. */
enum scene_id keep_undo(struct exhibit *exhibit);
bool keep_offers_undo(const struct exhibit *exhibit);

/* Call as the show's atoms give way to another scene's. */
void keep_leaving(struct exhibit *exhibit);
/* Turns a show that has just started into the one that its scene was left with, if any. */
void keep_returning(struct exhibit *exhibit);

void keep_follow(struct exhibit *exhibit, double seconds);
/* Forgets the atoms of one scene, or all that was kept. */
void keep_forget_scene(struct exhibit *exhibit, enum scene_id scene);
void keep_forget(struct exhibit *exhibit);
