#version 450
/* The last stage of a sort: moves each atom to its slot in the order of the cells. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/cells.glsl"

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= sim.count)
        return;
    uvec2 position = POSITION(i);
    uvec2 velocity = VELOCITY(i);
    uint identity = IDENTITY(i);
    uint cell = cell_of(position);
    uint slot = CELL_START(cell);
    uint in_cell = min(CELL_START(cell + 1u) - slot, sim.count);

    /* Within a cell atoms keep their old order, not the order in which their atomics landed: that
     * is what makes a run repeatable. */
    uint other = CHAIN_HEAD(cell);
    for (uint k = 0u; k < in_cell; k++) {
        slot += other < i ? 1u : 0u;
        other = CHAIN_NEXT(other);
    }
    slot = min(slot, sim.count - 1u);
    NEXT_POSITION(slot) = position;
    SORTED_VELOCITY(slot) = velocity;
    SORTED_IDENTITY(slot) = identity;
    if (SEARCH == SEARCH_CELLS)
        NEW_ANCHOR(slot) = position;
}
