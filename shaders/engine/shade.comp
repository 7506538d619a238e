#version 450
/* Averages each atom's bond order with its neighbours' and writes its sprite. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/pairs.glsl"
#include "shaders/engine/sums.glsl"

// clang-format off
layout(binding = BINDING_OUTPUT) restrict buffer Sprites { sprite sprites[]; };
// clang-format on

float bonds = 0.0;
vec2 orders = vec2(0);

void visit(uint j, vec2 apart)
{
    if (j != self && dot(apart, apart) < BOND_LENGTH * BOND_LENGTH) {
        bonds += 1.0;
        orders += unpackSnorm2x16(NOTE(j).x);
    }
}

vec2 remember(vec2 old, vec2 fresh)
{
    return vec2(law_remember(old.x, fresh.x, sim.sprite_memory),
                law_remember(old.y, fresh.y, sim.sprite_memory));
}

void record()
{
    uvec2 note = NOTE(self);
    planar order = law_averaged_order(to_planar(orders + unpackSnorm2x16(note.x)), bonds);
    sums_count(SUM_ORDERED, law_crystalline(order));

    vec2 fraction = to_vec2(place_in_box(self_place)) / vec2(sim.law.width, sim.law.height);
    uvec2 place = uvec2(clamp(fraction * 4294967296.0, 0.0, 4294967040.0));
    uint identity = IDENTITY(self);
    sprite old = sprites[identity];
    sprites[identity] = sprite(
        place.x, place.y, packSnorm2x16(remember(unpackSnorm2x16(old.order), to_vec2(order))),
        packUnorm2x16(remember(unpackUnorm2x16(old.state), unpackUnorm2x16(note.y))));
}

void main()
{
    sums_begin();
    bool writes = choose_atom();
    visit_partners();
    if (writes)
        record();
    sums_end();
}
