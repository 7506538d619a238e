/* Finds the bonds between water's molecules, for drawing, by the law that the engine uses. */
#pragma once

#include "app/physics/system.h"
#include "shaders/draw/records.h"

/* Fills `molecules`, one for each sprite. */
void network_trace(struct box box, const sprite *sprites, uint32_t count, molecule *molecules);
