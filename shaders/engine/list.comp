#version 450
/* Builds each atom's list of neighbours from the freshly sorted cells. */
#include "shaders/engine/state.glsl"

#include "shaders/engine/pairs.glsl"

/* Covers rounding, and the low bits of an anchor's x, which hold the list's length. */
const float SAFETY = 0.002;

float reach;
uint base;
uvec2 block = uvec2(0);
uint entries = 0u;
uint all_bits = 0u; /* of every entry together, to find one that needs more than 16 */

void append(uint j)
{
    all_bits |= j - base;
    block = uvec2(block.x >> 16 | block.y << 16, block.y >> 16 | (j - base) << 16);
    entries++;
    if (entries % 4u == 0u)
        NEW_LIST_BLOCK(self, min(entries / 4u, LIST_BLOCKS) - 1u) = block;
}

void visit(uint j, vec2 apart, bool like)
{
    if (dot(apart, apart) < reach * reach && j != self)
        append(j);
}

void main()
{
    if (!choose_atom())
        return;
    reach = CUTOFF + 2.0 * sim.half_skin + SAFETY;
    base = list_base(self);
    visit_cells(reach);
    /* An atom exerts no force on itself, so it pads its own list. */
    while (entries % 4u != 0u)
        append(self);
    bool usable = entries <= 4u * LIST_BLOCKS && all_bits <= 0xffffu;
    NEW_ANCHOR(self) =
        uvec2(self_position.x & ~LIST_LENGTH_MASK | (usable ? entries / 4u : LIST_UNUSABLE),
              self_position.y);
}
