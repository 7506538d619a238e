/* The pair force on the chosen atom. */
#include "shaders/engine/pairs.glsl"

vec2 force_sum = vec2(0);

void visit(uint j, vec2 apart, bool like)
{
    force_sum += apart * law_pair_force(law_between(like), dot(apart, apart));
}

shared vec2 slice_sums[SLICES == 1u ? 1u : gl_WorkGroupSize.x];

/* The whole workgroup must call this together. Only slice 0 gets the answer. */
planar pair_force()
{
    visit_partners();
    if (SLICES > 1u) {
        slice_sums[gl_LocalInvocationIndex] = force_sum;
        barrier();
        [[unroll]] for (uint other = 1u; other < SLICES; other++) if (slice == 0u) force_sum +=
            slice_sums[gl_LocalInvocationIndex + other * GROUP_ATOMS];
    }
    return to_planar(force_sum * FORCE_UNIT);
}
