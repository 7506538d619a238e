#version 450
/* The second stage of a sort: turns the cells' counts into their starts, and zeroes the counts. */
#extension GL_EXT_control_flow_attributes : require
#include "shaders/engine/state.glsl"

const uint SEGMENT = 16u; /* the square root of SCAN_GROUP_SIZE */

shared uint own_totals[SCAN_GROUP_SIZE];
shared uint segment_totals[SEGMENT];
shared uint earlier_chunks;

void main()
{
    uint me = gl_LocalInvocationIndex;
    if (me < SEGMENT)
        segment_totals[me] = 0u;
    if (me == 0u)
        earlier_chunks = 0u;
    if (gl_GlobalInvocationID.x <= LIST_MAX_AGE)
        control.displacement[me] = 0u;

    uint first = gl_GlobalInvocationID.x * SCAN_CELLS_EACH;
    uint counts[SCAN_CELLS_EACH];
    uint total = 0u;
    [[unroll]] for (uint k = 0u; k < SCAN_CELLS_EACH; k++)
    {
        counts[k] = CELL_COUNT(first + k);
        total += counts[k];
    }
    uint earlier = 0u;
    for (uint chunk = me; chunk < gl_WorkGroupID.x; chunk += SCAN_GROUP_SIZE)
        earlier += CHUNK_TOTAL(chunk);
    own_totals[me] = total;
    barrier();

    atomicAdd(segment_totals[me / SEGMENT], total);
    if (earlier != 0u)
        atomicAdd(earlier_chunks, earlier);
    barrier();

    uint start = earlier_chunks;
    for (uint segment = 0u; segment < me / SEGMENT; segment++)
        start += segment_totals[segment];
    for (uint other = me / SEGMENT * SEGMENT; other < me; other++)
        start += own_totals[other];
    [[unroll]] for (uint k = 0u; k < SCAN_CELLS_EACH; k++)
    {
        CELL_START(first + k) = start;
        CELL_COUNT(first + k) = 0u;
        start += counts[k];
    }
}
