#version 450
/* A glass bead, lit from the picture's top left. */
#include "shaders/draw/frame.glsl"

layout(constant_id = 0) const bool IN_LENS = false;
layout(location = 0) flat in vec3 colour;
layout(location = 1) flat in vec2 centre;
layout(location = 0) out vec4 result;

void main()
{
    vec2 offset = gl_FragCoord.xy - centre;
    float cover = smoothstep(0.0, 1.0, (atoms.reach - length(offset)) * atoms.sharpness);
    vec2 from_light = offset * atoms.inverse_reach + turned(vec2(0.24, 0.30));
    float away = dot(from_light, from_light);
    vec3 lit = colour * (1.0 + atoms.relief * (0.16 - 0.40 * away));
    if (IN_LENS) {
        float glint = max(1.0 - 7.0 * away, 0.0);
        lit += glint * glint * 0.34 * atoms.gain;
        cover *= clamp(atoms.lens - distance(gl_FragCoord.xy, on_target(vec2(atoms.x, atoms.y))),
                       0.0, 1.0);
    }
    result = vec4(lit, atoms.cover) * cover;
}
