#version 450
/* A glass bead, lit from the picture's top left. One that glows is lit from within, and has a halo.
 */
#include "shaders/draw/frame.glsl"

layout(constant_id = 0) const bool IN_LENS = false;
layout(location = 0) flat in vec3 colour;
layout(location = 1) flat in vec2 centre;
layout(location = 2) flat in vec2 glow;
layout(location = 0) out vec4 result;

void main()
{
    vec2 offset = gl_FragCoord.xy - centre;
    float distance2 = dot(offset, offset);
    float cover = smoothstep(0.0, 1.0, (atoms.reach - sqrt(distance2)) * atoms.sharpness);
    vec2 from_light = offset * atoms.inverse_reach + turned(vec2(0.24, 0.30)) * (1.0 - glow.x);
    float away = dot(from_light, from_light);
    vec3 lit = colour * (1.0 + atoms.relief * (0.16 - 0.40 * away));
    if (IN_LENS) {
        float glint = max(1.0 - 7.0 * away, 0.0);
        lit += glint * glint * 0.34 * atoms.gain * (1.0 - glow.x);
    }
    float halo = max(1.0 - distance2 * glow.y, 0.0);
    vec3 shed = colour * vec3(1.0, 0.8, 0.8) * (halo * halo * glow.x * atoms.halo_gain);
    result = mix(vec4(shed, 0.0), vec4(lit, atoms.cover), cover);
    if (IN_LENS)
        result *= clamp(atoms.lens - distance(gl_FragCoord.xy, on_target(vec2(atoms.x, atoms.y))),
                        0.0, 1.0);
}
