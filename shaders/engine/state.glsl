/* The buffers and constants that every kernel of the engine sees. */
#include "shaders/engine/layout.h"
#include "shaders/laws.h"

layout(local_size_x_id = CONSTANT_GROUP_SIZE) in;
layout(constant_id = CONSTANT_SEARCH) const uint SEARCH = SEARCH_LISTS;
layout(constant_id = CONSTANT_PASS_BLOCKS) const uint PASS_BLOCKS = 1u;

// clang-format off
layout(push_constant) uniform Constants { engine_constants sim; };
layout(binding = BINDING_PLACES) restrict readonly buffer Places { uvec2 places[]; };
layout(binding = BINDING_NEXT_PLACES) restrict writeonly buffer Next { uvec2 next_places[]; };
layout(binding = BINDING_VELOCITIES) restrict buffer Velocities { uvec2 velocities[]; };
layout(binding = BINDING_LISTS) restrict buffer Lists { uvec2 lists[]; };
layout(binding = BINDING_INDICES) restrict buffer Indices { uint indices[]; };
layout(binding = BINDING_CONTROL) restrict buffer Control { engine_control control; };
// clang-format on

#define ANCHOR(i) lists[i]
#define LIST_BLOCK(i, block) lists[((block) + 1u) * sim.stride + (i)]
#define VELOCITY(i) velocities[sim.column + (i)]
#define IDENTITY(i) indices[sim.column + (i)]
#define SORTED_VELOCITY(i) velocities[sim.stride - sim.column + (i)]
#define SORTED_IDENTITY(i) indices[sim.stride - sim.column + (i)]
/* Between sorts the spare column carries a sprite's raw order and state from measure to shade. */
#define NOTE(i) SORTED_VELOCITY(i)
#define CHAIN_NEXT(i) indices[2u * sim.stride + (i)]
#define CELL_START(cell) indices[3u * sim.stride + (cell)]
#define CELL_COUNT(cell) indices[3u * sim.stride + sim.cell_stride + (cell)]
#define CHAIN_HEAD(cell) indices[3u * sim.stride + 2u * sim.cell_stride + (cell)]
#define CHUNK_TOTAL(chunk) \
    indices[3u * sim.stride + 3u * sim.cell_stride + (chunk)*CHUNK_TOTAL_SPACING]

planar to_planar(vec2 a)
{
    return planar(a.x, a.y);
}

vec2 to_vec2(planar a)
{
    return vec2(a.x, a.y);
}

planar velocity_of(uint i)
{
    return to_planar(uintBitsToFloat(VELOCITY(i)));
}

/* The shortest vector from `other` to `place`. */
vec2 separation(uvec2 place, uvec2 other)
{
    return vec2(ivec2(place - other)) * vec2(sim.unit_x, sim.unit_y);
}

planar place_in_box(uvec2 place)
{
    return to_planar(vec2(place) * vec2(sim.unit_x, sim.unit_y) - sim.margin);
}

/* List entries count from here. */
uint list_base(uint i)
{
    return sim.count > 0x10000u ? max(i, 0x8000u) - 0x8000u : 0u;
}
