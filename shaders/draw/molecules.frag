#version 450
/* Water in two layers. Below, washes of colour and halves of bonds, which add up in any order to a
 * body of water and a network. Above, each molecule's three beads. Lengths are in the box's units.
 */
#include "shaders/draw/frame.glsl"

layout(constant_id = 0) const bool BODIES = false;
layout(location = 0) flat in vec2 centre;
layout(location = 1) flat in vec4 wash; /* above, its last is 1 for the tagged molecule */
layout(location = 2) flat in vec4 arms[MOLECULE_BONDS];
layout(location = 0) out vec4 result;

const float FROST_REACH = 0.8, BOND_HALF_WIDTH = 0.05;

/* The share of a pixel within `radius` of a point or line that is `away` from it. */
float within(float radius, float away)
{
    return clamp((radius - away) * atoms.scale + 0.5, 0.0, min(2.0 * radius * atoms.scale, 1.0));
}

float bell(float distance2, float reach)
{
    float height = max(1.0 - distance2 / (reach * reach), 0.0);
    return height * height;
}

vec4 below(vec2 at)
{
    float bonds = 0.0;
    for (int i = 0; i < MOLECULE_BONDS; i++) {
        float along = dot(at, arms[i].xy), across = at.x * arms[i].y - at.y * arms[i].x;
        bonds += arms[i].z * within(BOND_HALF_WIDTH, abs(across)) *
                 clamp(min(along, arms[i].w - along) * atoms.scale + 0.5, 0.0, 1.0);
    }
    float distance2 = dot(at, at);
    return vec4(wash.rgb * bell(distance2, WASH_REACH) +
                    ICE_COLOUR * (wash.a * 0.3 * bell(distance2, FROST_REACH)) +
                    BOND_COLOUR * (bonds * 0.62),
                0.0);
}

/* Lit from the picture's top left, over what is there. */
vec4 bead(vec4 under, vec2 at, float radius, vec3 colour)
{
    vec2 from_light = at / radius + turned(vec2(0.28, 0.34));
    float away = dot(from_light, from_light);
    float glint = max(1.0 - 6.0 * away, 0.0);
    vec3 lit = colour * (1.08 - 0.24 * away) + glint * glint * 0.3;
    return mix(under, vec4(lit, 1.0), within(radius, length(at)));
}

vec4 above(vec2 at)
{
    vec4 colour = vec4(TAG_COLOUR, 1.0) * wash.a * within(0.045, abs(length(at) - 0.6));
    colour = bead(colour, at, OXYGEN_RADIUS, OXYGEN_COLOUR);
    vec2 first = at - arms[0].xy, second = at - arms[0].zw;
    return bead(colour, dot(first, first) < dot(second, second) ? first : second, HYDROGEN_RADIUS,
                HYDROGEN_COLOUR);
}

void main()
{
    vec2 at = (gl_FragCoord.xy - centre) / atoms.scale;
    result = (BODIES ? above(at) : below(at)) * atoms.gain;
    if (atoms.lens != 0.0)
        result *= inside_lens(gl_FragCoord.xy);
}
