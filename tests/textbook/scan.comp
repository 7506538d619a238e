#version 450
/* The textbook's scan: one thread walks all the cells. */
#include "shaders/engine/state.glsl"

void main()
{
    if (gl_GlobalInvocationID.x != 0u)
        return;
    uint start = 0u;
    for (uint cell = 0u; cell <= sim.columns * sim.rows; cell++) {
        CELL_START(cell) = start;
        start += CELL_COUNT(cell);
        CELL_COUNT(cell) = 0u;
    }
}
