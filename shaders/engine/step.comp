#version 450
/* One whole time step: force, fingers, thermostat and move. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/force.glsl"
#include "shaders/engine/move.glsl"

// clang-format off
layout(binding = BINDING_FINGERS) uniform Fingers { finger_law fingers[MAX_FINGERS]; };
// clang-format on

/* Tells the next step if this atom has moved too far for the lists. Positive floats order as their
 * bits do. */
void report_displacement(uvec2 position, uvec2 anchor)
{
    vec2 away = separation(position, anchor);
    if (dot(away, away) > sim.half_skin * sim.half_skin)
        atomicMax(control.displacement[sim.age + 1u], floatBitsToUint(length(away)));
}

/* Few atoms touch the lid at once, so they need no sum within the workgroup. */
void report_lid_depth(float y)
{
    float depth = law_lid_depth(sim.law, y);
    if (sim.law.walls != 0u && depth > 0.0)
        atomicAdd(control.counters.fractions[SUM_LID_DEPTH],
                  uint(depth * float(1 << SUM_FRACTION_BITS) + 0.5));
}

void main()
{
    bool writes = choose_atom();
    planar velocity = velocity_of(self);
    planar force = pair_force();
    if (!writes)
        return;
    if (!FETCH_EARLY) {
        /* Read these again, so that they need no registers during the pair loop. unclamped_atom()
         * equals `self` here, but with `self` the compiler would keep the first read alive. */
        velocity = velocity_of(self);
        self_anchor = ANCHOR(unclamped_atom());
        displacement = uintBitsToFloat(control.displacement[sim.age]);
    }

    planar position = position_in_box(self_position);
    [[dont_unroll]] for (uint k = 0u; k < sim.law.finger_count; k++) velocity =
        law_finger(sim.law, fingers[k], k, self, position, velocity);
    report_lid_depth(position.y);
    uvec2 moved = move_atom(self, self_position, velocity, force);

    if (SEARCH == SEARCH_LISTS || SEARCH == SEARCH_CELLS) {
        if (sim.sort_next != 0u)
            enter_cell(self, moved, self_anchor);
        else
            report_displacement(moved, self_anchor);
    }
    if (self == 0u) {
        atomicAdd(control.counters.step, 1u);
        atomicAdd(control.counters.stale_steps, displacement == 0.0 ? 0u : 1u);
    }
}
