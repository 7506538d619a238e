#version 450
/* One point for each molecule, in each of the two layers of molecules.frag. */
#include "shaders/draw/sprite.glsl"

layout(constant_id = 0) const bool BODIES = false;
layout(location = 2) in uvec3 bond_words;
layout(location = 0) flat out vec2 centre;
layout(location = 1) flat out vec4 wash; /* its colour, and how much it is ice */
/* On the target, in the box's units. Below: the way along each bond and its strength, with
 * half its length. Above: the places of the two hydrogens. */
layout(location = 2) flat out vec4 arms[MOLECULE_BONDS];

const float WATER_GAIN = 0.38, STEAM_GAIN = 0.45, ICE_GAIN = 0.3;

vec2 from_box(vec2 way)
{
    return turned(vec2(way.x, -way.y));
}

vec4 wash_of_molecule()
{
    if (atoms.palette_by != PALETTE_BY_ORDER)
        return vec4(appearance().rgb * WATER_GAIN, 0.0);
    float ice = smoothstep(0.35, 0.8, unpackSnorm2x16(record.z).x);
    vec4 warm = look_up(vec2(warmth(), 0.0), 1.0);
    vec3 fluid = mix(WATER_COLOUR * WATER_GAIN, warm.rgb * STEAM_GAIN, warm.a);
    return vec4(mix(fluid, ICE_COLOUR * ICE_GAIN, ice), ice);
}

void main()
{
    vec2 offset = from_pivot();
    centre = on_target(vec2(atoms.x, atoms.y) + offset);
    wash = wash_of_molecule();
    for (int i = 0; i < MOLECULE_BONDS; i++) {
        vec4 bond = unpackSnorm4x8(bond_words[i]);
        float span = max(length(bond.xy), 0.01);
        arms[i] = vec4(from_box(bond.xy / span), bond.w, span * (0.5 * BOND_LENGTH));
    }
    float reach = atoms.reach;
    if (BODIES) {
        float angle = float(record.y << (32 - SPRITE_ANGLE_BITS)) * (6.2831853 / 4294967296.0);
        vec2 bare = vec2(cos(angle), sin(angle)) * HYDROGEN_DISTANCE;
        arms[0] = vec4(from_box(turn(bare, vec2(-0.5, 0.8660254))),
                       from_box(turn(bare, vec2(-0.5, -0.8660254))));
        wash.a = uint(gl_VertexIndex) == atoms.tagged ? 1.0 : 0.0;
        reach = min(reach, (wash.a > 0.0 ? 0.66 : 0.52) * atoms.scale + 1.0);
    }
    place_point(offset, centre, reach);
}
