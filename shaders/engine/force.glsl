/* The pair force on the chosen atom. */
#include "shaders/engine/pairs.glsl"

vec2 force_sum = vec2(0);

void visit(uint j, vec2 apart)
{
    force_sum += apart * law_pair_force(dot(apart, apart));
}

planar pair_force()
{
    visit_partners();
    return to_planar(force_sum * FORCE_UNIT);
}
