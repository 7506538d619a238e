#version 450
/* One point for each atom: a quarter of a quad's vertices, and no seam to rasterise twice. */
#include "shaders/draw/frame.glsl"

layout(set = 0, binding = 0) uniform sampler2D palette;
layout(location = 0) in uvec4 record; /* a sprite */
layout(location = 0) flat out vec3 colour;
layout(location = 1) flat out vec2 centre;

vec2 from_pivot()
{
    uvec2 pivot = uvec2(atoms.pivot_x, atoms.pivot_y);
    vec2 fraction =
        atoms.periodic != 0u ? vec2(ivec2(record.xy - pivot)) : vec2(record.xy) - vec2(pivot);
    return fraction * (vec2(atoms.box_width, -atoms.box_height) * (1.0 / 4294967296.0));
}

vec3 look_up_colour()
{
    vec2 state = unpackUnorm2x16(record.w) * atoms.palette_scale;
    vec2 place = atoms.palette_by == PALETTE_BY_ORDER   ? unpackSnorm2x16(record.z) * 0.5 + 0.5
                 : atoms.palette_by == PALETTE_BY_SPEED ? state.xx
                                                        : state.yy;
    return textureLod(palette, place, 0.0).rgb;
}

void main()
{
    vec2 offset = from_pivot();
    centre = on_target(vec2(atoms.x, atoms.y) + offset);
    colour = (uint(gl_VertexIndex) == atoms.tagged ? vec3(1.0) : look_up_colour()) * atoms.gain;

    /* Devices may drop a point whose middle is off the target, so it stops at the edge. */
    bool seen = atoms.lens == 0.0 || length(offset) < atoms.lens + atoms.reach;
    gl_Position =
        seen ? clip_position(clamp(centre, vec2(0.25), target_size() - 0.25)) : vec4(4, 4, 4, 1);
    gl_PointSize = max(2.0 * atoms.reach, 1.0);
}
