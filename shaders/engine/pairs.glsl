/* Finds an atom's partners. The kernel defines visit(), which is called once for every atom within
 * the cutoff, and also for some further ones and, any number of times, for the atom itself. */
#extension GL_EXT_control_flow_attributes : require
#include "shaders/engine/cells.glsl"

void visit(uint j, vec2 apart);

uint self;
uvec2 self_place;

void choose_atom(uint i)
{
    self = i;
    self_place = places[i];
}

/* Fetching four places before using any hides the memory's delay. */
void visit_four(uvec4 j)
{
    uvec2 others[4] = {places[j.x], places[j.y], places[j.z], places[j.w]};
    [[unroll]] for (int k = 0; k < 4; k++)
        visit(j[k], separation(self_place, others[k]));
}

void visit_run(uint first, uint end)
{
    end = min(end, sim.count);
    for (uint j = first; j < end; j += 4u) {
        uvec4 four = j + uvec4(0, 1, 2, 3);
        visit_four(mix(uvec4(self), four, lessThan(four, uvec4(end))));
    }
}

/* Every atom that was sorted into a cell within `reach` of here. */
void visit_cells(float reach)
{
    uvec4 around = cells_around(self_place, reach);
    uint end = around.x + around.z;
    uint wraps = end > sim.columns ? 1u : 0u; /* then each row comes in two pieces */
    for (uint piece = 0u; piece < around.w << wraps; piece++) {
        uint row = around.y + (piece >> wraps);
        uint cell = first_cell_of_row(min(row, row - sim.rows));
        uvec2 columns = (piece & wraps) == 0u ? uvec2(around.x, min(end, sim.columns))
                                              : uvec2(0u, end - sim.columns);
        visit_run(CELL_START(cell + columns.x), CELL_START(cell + columns.y));
    }
}

/* `ahead` holds the first pass's blocks. Each pass fetches the next one's before its own work. */
void visit_list(uint blocks, uvec2 ahead[PASS_BLOCKS])
{
    uint base = list_base(self);
    for (uint block = 0u; block < blocks;) {
        uvec2 now[PASS_BLOCKS];
        block += PASS_BLOCKS;
        [[unroll]] for (uint k = 0u; k < PASS_BLOCKS; k++) {
            now[k] = ahead[k];
            if (block < blocks)
                ahead[k] = LIST_BLOCK(self, block + k);
        }
        [[unroll]] for (uint k = 0u; k < PASS_BLOCKS; k++)
            visit_four(base + uvec4(now[k] & 0xffffu, now[k] >> 16));
    }
}

shared uvec2 tile[SEARCH == SEARCH_TILED ? gl_WorkGroupSize.x : 1u];

/* The whole workgroup must call this together. */
void visit_tiles()
{
    for (uint first = 0u; first < sim.count; first += gl_WorkGroupSize.x) {
        tile[gl_LocalInvocationIndex] = places[min(first + gl_LocalInvocationIndex, sim.count - 1u)];
        barrier();
        uint size = min(gl_WorkGroupSize.x, sim.count - first);
        for (uint j = 0u; j < size; j += 4u) {
            [[unroll]] for (uint k = 0u; k < 4u; k++) {
                bool present = j + k < size;
                uvec2 other = tile[j + k];
                visit(present ? first + j + k : self,
                      present ? separation(self_place, other) : vec2(0));
            }
        }
        barrier();
    }
}

/* No pair is missed. A list holds every atom that was within the cutoff and the skin at the last
 * sort, so it is complete while no atom has moved half the skin. Each step records whether one
 * has, and how far. If so, or if this atom's list did not fit, the cells are searched instead, as
 * much further out as any atom has moved. */
void visit_partners()
{
    if (SEARCH == SEARCH_ALL) {
        visit_run(0u, sim.count);
    } else if (SEARCH == SEARCH_TILED) {
        visit_tiles();
    } else if (SEARCH == SEARCH_CELLS) {
        visit_cells(CUTOFF);
    } else {
        uvec2 ahead[PASS_BLOCKS];
        [[unroll]] for (uint k = 0u; k < PASS_BLOCKS; k++)
            ahead[k] = LIST_BLOCK(self, k);
        uint blocks = ANCHOR(self).x & LIST_LENGTH_MASK;
        float drift = uintBitsToFloat(control.drift[sim.age]);
        if (blocks <= LIST_BLOCKS && drift == 0.0)
            visit_list(blocks, ahead);
        else
            visit_cells(CUTOFF + max(drift, sim.half_skin));
    }
}

/* Spare invocations repeat the last atom, so that workgroups reach their barriers whole. Returns
 * whether this invocation may write. */
bool choose_own_atom()
{
    choose_atom(min(gl_GlobalInvocationID.x, sim.count - 1u));
    return gl_GlobalInvocationID.x < sim.count;
}
