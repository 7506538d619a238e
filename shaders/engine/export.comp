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
    planar velocity =
        law_velocity_now(sim.law, position_in_box(self_position), velocity_of(self), force);
    atoms[self].x = self_position.x;
    atoms[self].y = self_position.y;
    atoms[self].identity = IDENTITY(self);
    atoms[self].vx = velocity.x;
    atoms[self].vy = velocity.y;
    atoms[self].fx = force.x;
    atoms[self].fy = force.y;
}
