/* Finds an atom's partners. The kernel defines visit(), which is called once for every atom within
 * the cutoff, and also for some further ones and, any number of times, for the atom itself. */
#extension GL_EXT_control_flow_attributes : require
#include "shaders/engine/cells.glsl"

void visit(uint j, vec2 apart, bool like);

const uint GROUP_ATOMS = gl_WorkGroupSize.x / SLICES;

uint slice; /* which share of the atom's partners this invocation takes */
uint self;
uvec2 self_position;
uvec2 self_anchor;
float displacement; /* see engine_control */

void meet(uint j, uvec2 position)
{
    visit(j, separation(self_position, position), kind_of(self_position - position) == 0u);
}

uint unclamped_atom()
{
    /* Alternate steps take the atoms in opposite orders, so each starts on those that are still in
     * the cache. */
    uint group =
        sim.position_offset == 0u ? gl_WorkGroupID.x : gl_NumWorkGroups.x - 1u - gl_WorkGroupID.x;
    return group * GROUP_ATOMS + gl_LocalInvocationIndex % GROUP_ATOMS;
}

/* Returns whether this invocation is the one to write the atom's results. Spare invocations repeat
 * the last atom, so that workgroups reach their barriers whole. */
bool choose_atom()
{
    uint i = unclamped_atom();
    slice = SLICES == 1u ? 0u : gl_LocalInvocationIndex / GROUP_ATOMS;
    self = min(i, sim.count - 1u);
    self_position = POSITION(self);
    self_anchor = ANCHOR(self);
    displacement = uintBitsToFloat(control.displacement[sim.age]);
    return i < sim.count && slice == 0u;
}

/* Visits the atoms from `first` up to `end`. A run that crosses the periodic edge goes on at the
 * start of its row: from `wrap` on, `lap` is taken off the index. Fetching several positions before
 * using any hides the memory's latency. */
void visit_run(uint first, uint end, uint wrap, uint lap)
{
    end = min(end, 2u * sim.count); /* bounds the loop even if a GPU reset spoiled the cells */
    for (uint next = first + RUN_WIDTH * slice; next < end; next += RUN_WIDTH * SLICES) {
        /* Sizes and bounds are literal, or some compilers put the arrays in memory. */
        uint j[8];
        uvec2 others[8];
        [[unroll]] for (uint k = 0u; k < 8u; k++)
        {
            j[k] = next + k < end ? next + k - (next + k < wrap ? 0u : lap) : self;
            others[k] = POSITION(j[k]);
        }
        [[unroll]] for (uint k = 0u; k < 8u; k++) if (k < RUN_WIDTH) meet(j[k], others[k]);
    }
}

/* Every atom that was sorted into a cell within `reach` of here. */
void visit_cells(float reach)
{
    for (uint rows_done = 0u;; rows_done++) {
        /* The same in every pass, but computed inside the loop because a Raspberry Pi has no
         * registers to keep it in. Other compilers hoist it. */
        uvec4 around = cells_around(self_position, reach);
        if (rows_done >= around.w)
            return;
        uint row = around.y + rows_done;
        uint end = around.x + around.z;
        bool wraps = end > sim.columns;
        uint cell = first_cell_of_row(min(row, row - sim.rows));
        uint first_atom = CELL_START(cell + around.x);
        uint end_atom = CELL_START(cell + (wraps ? end - sim.columns : end));
        uint wrap = sim.count;
        uint lap = 0u;
        if (wraps) {
            wrap = CELL_START(cell + sim.columns);
            lap = wrap - CELL_START(cell);
        }
        visit_run(first_atom, end_atom + lap, wrap, lap);
    }
}

void visit_block(uint base, uvec2 block)
{
    if (FOUR_AT_ONCE) {
        uvec4 entries = uvec4(block & 0xffffu, block >> 16);
        uvec4 at = (sim.position_offset + base) + entries;
        uvec2 others[4] = {read_positions(at.x), read_positions(at.y), read_positions(at.z),
                           read_positions(at.w)};
        [[unroll]] for (uint k = 0u; k < 4u; k++) meet(base + entries[k], others[k]);
        return;
    }
    [[dont_unroll]] for (uint k = 0u; k < 4u; k++)
    {
        uint j = base + (block.x & 0xffffu);
        meet(j, POSITION(j));
        block = uvec2(block.y, block.x >> 16);
    }
}

void visit_list(uint blocks, uvec2 first_block)
{
    uint base = list_base(self);
    uint last = blocks * sim.stride + self;
    uvec2 ahead = first_block;
    for (uint at = (slice + 1u) * sim.stride + self; at <= last; at += SLICES * sim.stride) {
        uvec2 block = FETCH_EARLY ? ahead : read_lists(at);
        ahead = read_lists(min(at + SLICES * sim.stride, last));
        visit_block(base, block);
    }
}

shared uvec2 tile[SEARCH == SEARCH_TILED ? gl_WorkGroupSize.x : 1u];

/* The whole workgroup must call this together. */
void visit_tiles()
{
    for (uint first = 0u; first < sim.count; first += gl_WorkGroupSize.x) {
        tile[gl_LocalInvocationIndex] =
            POSITION(min(first + gl_LocalInvocationIndex, sim.count - 1u));
        barrier();
        uint size = min(gl_WorkGroupSize.x, sim.count - first);
        for (uint j = 0u; j < size; j += RUN_WIDTH) {
            [[unroll]] for (uint k = 0u; k < 8u; k++)
            {
                bool present = j + k < size;
                uvec2 other = tile[min(j + k, size - 1u)];
                if (k < RUN_WIDTH)
                    meet(present ? first + j + k : self, present ? other : self_position);
            }
        }
        barrier();
    }
}

/* Reading it again frees a register during the walk of a list. The index is sim.age, but written so
 * that the compiler does not keep the first read alive. */
float displacement_again()
{
    return FETCH_EARLY ? displacement
                       : uintBitsToFloat(control.displacement[sim.age + (self >> 31)]);
}

/* No pair is missed. A list holds every atom that was within the cutoff and the skin at the last
 * sort, so it is complete while no atom has moved half the skin. Each step records whether one
 * has, and how far. If so, or if this atom's list did not fit, the cells are searched instead, as
 * much further out as any atom has moved. */
void visit_partners()
{
    if (SEARCH == SEARCH_ALL) {
        visit_run(0u, sim.count, sim.count, 0u);
    } else if (SEARCH == SEARCH_TILED) {
        visit_tiles();
    } else if (SEARCH == SEARCH_CELLS) {
        visit_cells(CUTOFF);
    } else {
        uvec2 first_block = LIST_BLOCK(self, slice);
        uint blocks = self_anchor.x & LIST_LENGTH_MASK;
        if (blocks <= LIST_BLOCKS && displacement == 0.0)
            visit_list(blocks, first_block);
        else
            visit_cells(CUTOFF + max(displacement_again(), sim.half_skin));
    }
}
