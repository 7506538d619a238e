#version 450
/* One whole time step: force, fingers, thermostat and move. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/force.glsl"

// clang-format off
layout(binding = BINDING_FINGERS) uniform Fingers { finger_law fingers[MAX_FINGERS]; };
// clang-format on

/* The first stage of a sort: count the atom and chain it into its new cell. */
void enter_cell(uvec2 place, uvec2 anchor)
{
    uint cell = cell_of(place);
    atomicAdd(CELL_COUNT(cell), 1u);
    CHAIN_NEXT(self) = atomicExchange(CHAIN_HEAD(cell), self);
    /* Few atoms change chunk, so correcting the totals is far cheaper than counting again. */
    uint old_chunk = cell_of(anchor) / CHUNK_CELLS;
    if (cell / CHUNK_CELLS != old_chunk) {
        atomicAdd(CHUNK_TOTAL(cell / CHUNK_CELLS), 1u);
        atomicAdd(CHUNK_TOTAL(old_chunk), ~0u);
    }
}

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
    motion next = law_move(sim.law, self, place, velocity, force);
    uvec2 moved =
        self_place + uvec2(ivec2(roundEven(to_vec2(next.shift) / vec2(sim.unit_x, sim.unit_y))));
    NEXT_PLACE(self) = moved;
    NEW_VELOCITY(self) = floatBitsToUint(to_vec2(next.velocity));

    if (SEARCH == SEARCH_LISTS || SEARCH == SEARCH_CELLS) {
        if (sim.sort_next != 0u)
            enter_cell(moved, self_anchor);
        else
            report_drift(moved, self_anchor);
    }
    if (self == 0u) {
        atomicAdd(control.counters.step, 1u);
        atomicAdd(control.counters.stale_steps, drift == 0.0 ? 0u : 1u);
    }
}
