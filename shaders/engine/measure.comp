#version 450
/* The first pass of a measurement: each atom's force, speed and bond order, and their sums. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/pairs.glsl"
#include "shaders/engine/sums.glsl"

// clang-format off
layout(binding = BINDING_OUTPUT) restrict readonly buffer Sprites { sprite sprites[]; };
// clang-format on

vec2 force = vec2(0);
float virial = 0.0;
/* Bonds in the low half and like neighbours in the high: a Raspberry Pi has no register for a
 * second. */
uint counts = 0u;
vec2 bond_orders = vec2(0);

void visit(uint j, vec2 apart, bool like)
{
    float r2 = dot(apart, apart);
    if (j == self || r2 >= CUTOFF * CUTOFF)
        return;
    float repulsion = law_pair_force(law_between(like), r2) * FORCE_UNIT;
    force += apart * repulsion;
    virial += r2 * repulsion;
    if (KINDS > 1u && like && r2 < BOND_LENGTH2)
        counts += 0x10000u;
    if (r2 < law_bond_length2(MATTER, like)) {
        counts++;
        bond_orders += to_vec2(law_bond_order(MATTER, to_planar(apart), r2));
    }
}

void write_results()
{
    planar position = position_in_box(self_position);
    planar velocity = velocity_of(self);
    float bonds = float(counts & 0xffffu);
    planar order = law_order(MATTER, to_planar(bond_orders), bonds);
    float speed2 = law_norm2(law_velocity_now(sim.law, position, velocity, to_planar(force)));
    vec2 pace =
        vec2(sqrt(speed2) / SPRITE_TOP_SPEED, sprites[IDENTITY(self)].heat / SPRITE_TOP_HEAT);
    NEW_MEASURED(self) = uvec2(packSnorm2x16(to_vec2(order)), packUnorm2x16(pace));

    /* An atom with an infinite or NaN velocity is left out of SUM_ATOMS. The test is on the bits,
     * because a compiler may assume that floats are finite. */
    uvec2 magnitude = VELOCITY(self) & 0x7fffffffu;
    if (max(magnitude.x, magnitude.y) >= 0x7f800000u)
        return;
    sums_add(SUM_KINETIC, 0.5 * speed2);
    sums_add(SUM_VIRIAL, 0.5 * virial);
    sums_add(SUM_FIELD, law_field_energy(sim.law, position));
    sums_count(SUM_CRYSTALLINE, law_crystalline(order));
    sums_count(SUM_BONDS, bonds);
    sums_count(SUM_LIKE, float(counts >> 16));
    sums_count(SUM_LOOSE, bonds < 1.5 ? 1.0 : 0.0);
    sums_count(SUM_NEAR_LID, law_near_lid(sim.law, position.y));
    sums_count(SUM_ATOMS, 1.0);
}

void main()
{
    bool writes = choose_atom();
    visit_partners();
    sums_begin();
    if (writes)
        write_results();
    sums_end();
}
