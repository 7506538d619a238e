/* The buffers and constants that every kernel of the engine sees. */
#include "shaders/engine/layout.h"
#include "shaders/laws.h"

layout(local_size_x_id = CONSTANT_GROUP_SIZE) in;
layout(constant_id = CONSTANT_SEARCH) const uint SEARCH = SEARCH_LISTS;
/* How many positions are fetched together from a run of atoms: at most 8. */
layout(constant_id = CONSTANT_RUN_WIDTH) const uint RUN_WIDTH = 4u;
/* Whether a block of a list is fetched together. */
layout(constant_id = CONSTANT_FOUR_AT_ONCE) const bool FOUR_AT_ONCE = true;
/* Whether to spend registers on fetching things long before they are needed. */
layout(constant_id = CONSTANT_FETCH_EARLY) const bool FETCH_EARLY = true;
layout(constant_id = CONSTANT_TEXEL_READS) const bool TEXEL_READS = false;
layout(constant_id = CONSTANT_SLICES) const uint SLICES = 1u; /* invocations to an atom */
/* The model is compiled in, so one kind of atom pays nothing for mixtures. */
layout(constant_id = CONSTANT_MATTER) const uint KINDS = 1u;
layout(constant_id = CONSTANT_MATTER + 1) const float LIKE_REPULSION = 1.0;
layout(constant_id = CONSTANT_MATTER + 2) const float LIKE_ATTRACTION = 0.5;
layout(constant_id = CONSTANT_MATTER + 3) const float UNLIKE_REPULSION = 1.0;
layout(constant_id = CONSTANT_MATTER + 4) const float UNLIKE_ATTRACTION = 0.5;
layout(constant_id = CONSTANT_MATTER + 5) const uint SYMMETRY = 6u;
layout(constant_id = CONSTANT_MATTER + 6) const uint LIKE_BONDS = 1u;
layout(constant_id = CONSTANT_MATTER + 7) const float BOND_LENGTH2 = 0.0;
layout(constant_id = CONSTANT_MATTER + 8) const float FEWEST_BONDS = 0.0;
#define MATTER                                                                              \
    matter_law(KINDS, LIKE_REPULSION, LIKE_ATTRACTION, UNLIKE_REPULSION, UNLIKE_ATTRACTION, \
               SYMMETRY, LIKE_BONDS, BOND_LENGTH2, FEWEST_BONDS)

// clang-format off
layout(push_constant) uniform Constants { engine_constants sim; };
layout(binding = BINDING_POSITIONS) restrict buffer Positions { uvec2 positions[]; };
layout(binding = BINDING_VELOCITIES) restrict buffer Velocities { uvec2 velocities[]; };
layout(binding = BINDING_LISTS) restrict buffer Lists { uvec2 lists[]; };
layout(binding = BINDING_INDICES) restrict buffer Indices { uint indices[]; };
layout(binding = BINDING_CONTROL) restrict buffer Control { engine_control control; };
// clang-format on
layout(binding = BUFFER_BINDINGS + BINDING_POSITIONS) uniform usamplerBuffer positions_texels;
layout(binding = BUFFER_BINDINGS + BINDING_VELOCITIES) uniform usamplerBuffer velocities_texels;
layout(binding = BUFFER_BINDINGS + BINDING_LISTS) uniform usamplerBuffer lists_texels;

uvec2 read_positions(uint at)
{
    if (TEXEL_READS)
        return texelFetch(positions_texels, int(at)).xy;
    return positions[at];
}

uvec2 read_velocities(uint at)
{
    if (TEXEL_READS)
        return texelFetch(velocities_texels, int(at)).xy;
    return velocities[at];
}

uvec2 read_lists(uint at)
{
    if (TEXEL_READS)
        return texelFetch(lists_texels, int(at)).xy;
    return lists[at];
}

/* A position is a 32-bit fraction of the period, so wrapping is free and exact. */
#define POSITION(i) read_positions(sim.position_offset + (i))
#define NEXT_POSITION(i) positions[sim.stride - sim.position_offset + (i)]
#define ANCHOR(i) read_lists(i)
#define NEW_ANCHOR(i) lists[i]
#define LIST_BLOCK(i, block) read_lists(((block) + 1u) * sim.stride + (i))
#define NEW_LIST_BLOCK(i, block) lists[((block) + 1u) * sim.stride + (i)]
#define VELOCITY(i) read_velocities(sim.velocity_offset + (i))
#define NEW_VELOCITY(i) velocities[sim.velocity_offset + (i)]
#define SORTED_VELOCITY(i) velocities[sim.stride - sim.velocity_offset + (i)]
#define IDENTITY(i) indices[sim.velocity_offset + (i)]
#define SORTED_IDENTITY(i) indices[sim.stride - sim.velocity_offset + (i)]
/* Between sorts the spare column of velocities carries each atom's own psi6, its speed and its
 * sprite's last heat from measure.comp to sprites.comp. */
#define MEASURED(i) read_velocities(sim.stride - sim.velocity_offset + (i))
#define NEW_MEASURED(i) SORTED_VELOCITY(i)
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

/* The shortest vector from `other` to `position`. */
vec2 separation(uvec2 position, uvec2 other)
{
    return vec2(ivec2(position - other)) * vec2(sim.unit_x, sim.unit_y);
}

uint kind_of(uvec2 position)
{
    return KINDS > 1u ? position.x & KIND_BIT : 0u;
}

pair_law law_between(bool like)
{
    return KINDS > 1u ? law_two_kinds(MATTER, like) : law_one_kind();
}

planar position_in_box(uvec2 position)
{
    return to_planar(vec2(position) * vec2(sim.unit_x, sim.unit_y) - sim.margin);
}

/* The index from which atom i's 16-bit list entries count. */
uint list_base(uint i)
{
    return sim.count > 0x10000u ? max(i, 0x8000u) - 0x8000u : 0u;
}
