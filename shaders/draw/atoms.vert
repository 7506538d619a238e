#version 450
/* One point for each atom: a quarter of a quad's vertices, and no seam to rasterise twice. */
#include "shaders/draw/frame.glsl"

layout(set = 0, binding = 0) uniform sampler2D palette;
layout(location = 0) in uvec4 record; /* a sprite, up to its heat */
layout(location = 1) in float heat;
layout(location = 0) flat out vec4 colour;  /* and the strength of the halo */
layout(location = 1) flat out vec4 centre;  /* and, in reaches, from its brightest point to it */
layout(location = 2) flat out float shrink; /* 1 over the size of its kind */

/* Large, bright atoms that jostle in the magnifier would flash, so the brightest glow is dimmed
 * there. Dimmed evenly, gold would turn olive. */
const vec3 LENS_DIMMING = vec3(0.24, 0.34, 0.34);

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
    float warmth = log2(max(heat, 1e-6)) * atoms.palette_scale + atoms.palette_start;
    if (atoms.palette_by == PALETTE_BY_KIND)
        return look_up(vec2(warmth, record.x & KIND_BIT), 1.0);
    vec4 crystal = look_up(order * 0.5 + 0.5, 0.0);
    return vec4(crystal.rgb, 0.0) + look_up(vec2(warmth, length(order)), 1.0) * (1.0 - crystal.a);
}

void main()
{
    vec2 offset = from_pivot();
    vec4 look = uint(gl_VertexIndex) == atoms.tagged ? vec4(1, 1, 1, 0) : appearance();
    if (atoms.lens != 0.0)
        look.rgb *= 1.0 - LENS_DIMMING * (look.a * look.g);
    colour = look * vec4(vec3(atoms.gain), atoms.halo_gain);
    /* A bead is lit from the picture's top left; one that glows, from within. */
    centre =
        vec4(on_target(vec2(atoms.x, atoms.y) + offset), turned(vec2(0.24, 0.30)) * (1.0 - look.a));
    float size = 1.0 + ((record.x & KIND_BIT) != 0u ? atoms.size_contrast : -atoms.size_contrast);
    shrink = 1.0 / size;
    float reach = size * (look.a > 0.01 ? atoms.halo_reach : atoms.reach);

    /* Devices may drop a point whose middle is off the target, so it stops at the edge. */
    bool seen = atoms.lens == 0.0 || length(offset) < atoms.lens + reach;
    gl_Position =
        seen ? clip_position(clamp(centre.xy, vec2(0.25), target_size() - 0.25)) : vec4(4, 4, 4, 1);
    gl_PointSize = max(2.0 * reach, 1.0);
}
