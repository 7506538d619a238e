#version 450
/* The second pass of a measurement: averaged order, heat, density and energy; then the sprite.
 * The work is split so that neither pass outgrows a Raspberry Pi's registers. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/pairs.glsl"
#include "shaders/engine/sums.glsl"

// clang-format off
layout(binding = BINDING_OUTPUT) restrict buffer Sprites { sprite sprites[]; };
// clang-format on

float density = 0.0;
float energy = 0.0;
/* The bonds in the top byte, and below it the sum of their old heats: a Raspberry Pi has no
 * register for a second number. */
uint bonds_and_heats = 0u;
vec2 orders = vec2(0);
vec2 bonded_velocities = vec2(0);

float to_heat(uint packed_heat)
{
    return float(packed_heat) * (SPRITE_TOP_HEAT / 65535.0);
}

void visit(uint j, vec2 apart, bool like)
{
    float r2 = dot(apart, apart);
    if (j == self)
        return;
    density += law_density(r2);
    energy += law_pair_energy(law_between(like), r2);
    if (r2 < law_bond_length2(MATTER, like)) {
        uvec2 measured = MEASURED(j);
        orders += unpackSnorm2x16(measured.x);
        bonds_and_heats += 0x1000000u + (measured.y >> 16);
        bonded_velocities += to_vec2(velocity_of(j));
    }
}

vec2 smoothed(vec2 old, vec2 fresh)
{
    return vec2(law_smooth(old.x, fresh.x, sim.sprite_smoothing),
                law_smooth(old.y, fresh.y, sim.sprite_smoothing));
}

void write_results()
{
    uvec2 measured = MEASURED(self);
    float bonds = float(bonds_and_heats >> 24);
    float old_heats = to_heat(bonds_and_heats & 0xffffffu);
    planar order = law_averaged_order(to_planar(orders + unpackSnorm2x16(measured.x)), bonds);
    sums_count(SUM_ORDERED, law_crystalline(order));
    sums_add(SUM_ENERGY, 0.5 * energy);
    float heat = law_heat(velocity_of(self), to_planar(bonded_velocities), bonds);
    sums_add(SUM_HEAT, heat);
    vec2 state =
        min(vec2(unpackUnorm2x16(measured.y).x, (density + law_density(0.0)) / SPRITE_TOP_DENSITY),
            1.0);

    uint identity = IDENTITY(self);
    sprites[identity].heat =
        law_local_heat(to_heat(measured.y >> 16), old_heats, bonds, heat, sim.sprite_smoothing);
    sprites[identity].order =
        packSnorm2x16(smoothed(unpackSnorm2x16(sprites[identity].order), to_vec2(order)));
    sprites[identity].state =
        packUnorm2x16(smoothed(unpackUnorm2x16(sprites[identity].state), state));
}

/* Kept apart from the sprite's other two words, because storing four at once halves the threads on
 * a Raspberry Pi. */
void write_position()
{
    vec2 fraction = to_vec2(position_in_box(self_position)) / vec2(sim.law.width, sim.law.height);
    uvec2 position = uvec2(clamp(fraction * 4294967296.0, 0.0, 4294967040.0));
    uint identity = IDENTITY(self);
    sprites[identity].x = position.x & ~KIND_BIT | kind_of(self_position);
    sprites[identity].y = position.y;
}

void main()
{
    bool writes = choose_atom();
    if (writes)
        write_position();
    visit_partners();
    sums_begin();
    if (writes)
        write_results();
    sums_end();
}
