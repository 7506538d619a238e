#version 450
/* A glass bead and, if it glows, its halo. */
#include "shaders/draw/frame.glsl"

layout(constant_id = 0) const bool IN_LENS = false;
layout(location = 0) flat in vec4 colour;
layout(location = 1) flat in vec4 centre;
layout(location = 2) flat in float shrink;
layout(location = 0) out vec4 result;

void main()
{
    vec2 offset = (gl_FragCoord.xy - centre.xy) * shrink;
    float distance2 = dot(offset, offset);
    float cover = smoothstep(0.0, 1.0, (atoms.reach - sqrt(distance2)) * atoms.sharpness);
    vec2 from_light = offset * atoms.inverse_reach + centre.zw;
    float away = dot(from_light, from_light);
    float lit = cover * (1.0 + atoms.relief * (0.16 - 0.40 * away));
    float halo = max(1.0 - distance2 * atoms.halo_falloff, 0.0);
    halo *= halo * colour.a * (1.0 - cover);
    result = vec4(colour.rgb * (lit + halo * vec3(1.0, 0.8, 0.8)), atoms.cover * cover);
    if (IN_LENS) {
        float glint = max(1.0 - 7.0 * away, 0.0);
        result.rgb += glint * glint * 0.9 * length(centre.zw) * atoms.gain;
        result *= inside_lens(gl_FragCoord.xy);
    }
}
