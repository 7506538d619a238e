/* Finds the atom that the magnifier is to follow, and measures it against its neighbours. The
 * search for both goes through the atoms a slice in each frame, round and round. */
#pragma once

#include "app/visitor/exhibit/magnifier.h"

struct tagger;

/* Tags the atom at the magnifier's home, under serial 0. NULL if the engine failed. */
struct tagger *tagger_create(struct engine *engine, const struct scene_start *start);
void tagger_destroy(struct tagger *tagger); /* accepts NULL */

/* The tag follows within a few updates. Repeating an order does nothing. */
void tagger_order(struct tagger *tagger, struct tag_order order);
/* Once after each batch of steps. False if the engine failed. */
bool tagger_update(struct tagger *tagger, struct tag *tag);
