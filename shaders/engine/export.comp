#version 450
/* Writes out each atom with its force and its velocity of this instant. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/force.glsl"

// clang-format off
layout(binding = BINDING_OUTPUT) restrict writeonly buffer Atoms { exported_atom atoms[]; };
// clang-format on

void main()
{
    bool writes = choose_atom();
    planar force = pair_force();
    if (!writes)
        return;
    planar velocity = law_velocity_now(sim.law, place_in_box(self_place), velocity_of(self), force);
    atoms[self] = exported_atom(IDENTITY(self), 0u, self_place.x, self_place.y, velocity.x,
                                velocity.y, force.x, force.y);
}
