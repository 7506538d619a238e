/* The second half of a step: moving an atom, and the start of a sort. Needs cells.glsl. */

/* Stores the atom's next position and velocity, and returns the position. */
uvec2 move_atom(uint i, uvec2 position, planar velocity, planar force)
{
    motion next = law_move(sim.law, i, position_in_box(position), velocity, force);
    /* In a mixture x moves by twos, which keeps its kind. */
    vec2 grain = vec2(sim.unit_x * float(KINDS), sim.unit_y);
    uvec2 moved =
        position + uvec2(ivec2(roundEven(to_vec2(next.shift) / grain))) * uvec2(KINDS, 1u);
    NEXT_POSITION(i) = moved;
    NEW_VELOCITY(i) = floatBitsToUint(to_vec2(next.velocity));
    return moved;
}

/* The first stage of a sort: count the atom and chain it into its new cell. */
void enter_cell(uint i, uvec2 position, uvec2 anchor)
{
    uint cell = cell_of(position);
    atomicAdd(CELL_COUNT(cell), 1u);
    CHAIN_NEXT(i) = atomicExchange(CHAIN_HEAD(cell), i);
    /* Few atoms change chunk, so correcting the totals is far cheaper than counting again. */
    uint old_chunk = cell_of(anchor) / CHUNK_CELLS;
    if (cell / CHUNK_CELLS != old_chunk) {
        atomicAdd(CHUNK_TOTAL(cell / CHUNK_CELLS), 1u);
        atomicAdd(CHUNK_TOTAL(old_chunk), ~0u);
    }
}
