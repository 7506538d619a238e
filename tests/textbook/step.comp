#version 450
/* The textbook's step: nine cells, one candidate at a time, and bond angles by trigonometry. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/cells.glsl"
#include "shaders/engine/move.glsl"

void main()
{
    uint i = gl_GlobalInvocationID.x;
    if (i >= sim.count)
        return;
    uvec2 position = POSITION(i);
    uvec2 size = uvec2(sim.columns, sim.rows);
    uvec2 home = column_and_row(position >> 16);
    vec2 force = vec2(0);
    vec2 orders = vec2(0);
    float bonds = 0.0;
    for (uint k = 0u; k < 9u; k++) {
        uvec2 near = (home + size + uvec2(k % 3u, k / 3u) - 1u) % size;
        uint cell = first_cell_of_row(near.y) + near.x;
        for (uint j = CELL_START(cell), end = CELL_START(cell + 1u); j < end; j++) {
            vec2 apart = separation(position, POSITION(j));
            float r2 = dot(apart, apart);
            force += apart * law_pair_force(law_one_kind(), r2) * FORCE_UNIT;
            if (j != i && r2 < BOND_LENGTH * BOND_LENGTH) {
                float angle = 6.0 * atan(apart.y, apart.x);
                orders += vec2(cos(angle), sin(angle));
                bonds += 1.0;
            }
        }
    }
    NEW_MEASURED(i) = floatBitsToUint(to_vec2(law_order(MATTER, to_planar(orders), bonds)));
    uvec2 moved = move_atom(i, position, velocity_of(i), to_planar(force));
    enter_cell(i, moved, position);
    if (i == 0u)
        atomicAdd(control.counters.step, 1u);
}
