/* What the vertex shaders of atoms and of molecules both do with a sprite. */
#include "shaders/draw/frame.glsl"

layout(set = 0, binding = 0) uniform sampler2D palette;
layout(location = 0) in uvec4 record; /* a sprite, up to its heat */
layout(location = 1) in float heat;

vec2 from_pivot()
{
    uvec2 pivot = uvec2(atoms.pivot_x, atoms.pivot_y);
    vec2 fraction =
        atoms.periodic != 0u ? vec2(ivec2(record.xy - pivot)) : vec2(record.xy) - vec2(pivot);
    return fraction * (vec2(atoms.box_width, -atoms.box_height) * (1.0 / 4294967296.0));
}

vec4 look_up(vec2 place, float square)
{
    vec2 texel =
        clamp(place, 0.0, 1.0) * (PALETTE_SIZE - 1.0) + vec2(0.5, 0.5 + square * PALETTE_SIZE);
    return textureLod(palette, texel / vec2(PALETTE_SIZE, PALETTE_ROWS), 0.0);
}

/* Its heat's place across the palette. */
float warmth()
{
    return log2(max(heat, 1e-6)) * atoms.palette_scale + atoms.palette_start;
}

/* The atom's colour, and how much it glows. */
vec4 appearance()
{
    if (atoms.palette_by == PALETTE_BY_SPEED || atoms.palette_by == PALETTE_BY_DENSITY) {
        vec2 state = unpackUnorm2x16(record.w) * atoms.palette_scale;
        return vec4(
            look_up(vec2(atoms.palette_by == PALETTE_BY_SPEED ? state.x : state.y, 0.0), 0.0).rgb,
            0.0);
    }
    vec2 order = unpackSnorm2x16(record.z);
    if (atoms.palette_by == PALETTE_BY_KIND)
        return look_up(vec2(warmth(), record.x & KIND_BIT), 1.0);
    vec4 crystal = look_up(order * 0.5 + 0.5, 0.0);
    return vec4(crystal.rgb, 0.0) + look_up(vec2(warmth(), length(order)), 1.0) * (1.0 - crystal.a);
}

void place_point(vec2 offset, vec2 centre, float reach)
{
    /* Devices may drop a point whose middle is off the target, so it stops at the edge. */
    bool seen = atoms.lens == 0.0 || length(offset) < atoms.lens + reach;
    gl_Position =
        seen ? clip_position(clamp(centre, vec2(0.25), target_size() - 0.25)) : vec4(4, 4, 4, 1);
    gl_PointSize = max(2.0 * reach, 1.0);
}
