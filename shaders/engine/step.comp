#version 450
/* One whole time step: force, fingers, thermostat and move. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/force.glsl"
#include "shaders/engine/move.glsl"

// clang-format off
layout(binding = BINDING_FINGERS) uniform Fingers { finger_law fingers[MAX_FINGERS]; };
// clang-format on

void report_drift(uvec2 place, uvec2 anchor)
{
    vec2 away = separation(place, anchor);
    if (dot(away, away) > sim.half_skin * sim.half_skin)
        atomicMax(control.drift[sim.age + 1u], floatBitsToUint(length(away)));
}

void main()
{
    bool writes = choose_atom();
    planar velocity = velocity_of(self);
    planar force = pair_force();
    if (!writes)
        return;
    if (!FETCH_EARLY) {
        velocity = velocity_of(self);
        self_anchor = ANCHOR(unclamped_atom()); /* by another name, or the first fetch is kept */
        drift = uintBitsToFloat(control.drift[sim.age]);
    }

    planar place = place_in_box(self_place);
    [[dont_unroll]] for (uint k = 0u; k < sim.law.finger_count; k++) velocity =
        law_finger(sim.law, fingers[k], k, self, place, velocity);
    uvec2 moved = move_atom(self, self_place, velocity, force);

    if (SEARCH == SEARCH_LISTS || SEARCH == SEARCH_CELLS) {
        if (sim.sort_next != 0u)
            enter_cell(self, moved, self_anchor);
        else
            report_drift(moved, self_anchor);
    }
    if (self == 0u) {
        atomicAdd(control.counters.step, 1u);
        atomicAdd(control.counters.stale_steps, drift == 0.0 ? 0u : 1u);
    }
}
