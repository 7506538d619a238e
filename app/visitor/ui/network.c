#include "app/visitor/ui/network.h"

#include <glib.h>

#include "shaders/water.h"

#define FAINTEST 0.12f /* a weaker bond is not drawn */
/* Ice trembles faster than pictures come. Its bonds are drawn as if this much nearer to their
 * natural length, so that one caught at full stretch does not blink. */
#define STEADYING 0.6f

struct node {
    planar place, arms;
    float ice;
    uint32_t next_in_cell; /* index plus one */
};

static struct node node_of(struct box box, sprite atom)
{
    const uint32_t thrice = 3 * (atom.y << (32 - SPRITE_ANGLE_BITS));
    return (struct node){
        .place = {(float)(atom.x * 0x1p-32 * box.width), (float)(atom.y * 0x1p-32 * box.height)},
        .arms = law_direction((float)((int32_t)thrice * 0x1p-31 * G_PI)),
        .ice = (float)(int16_t)(atom.order & 0xffff) / INT16_MAX,
    };
}

/* In place of the molecule's weakest. The strength is the highest byte, so words compare by it. */
static void add_bond(molecule *to, planar way, float strength)
{
    uint32_t *weakest = to->bonds;
    for (int i = 1; i < MOLECULE_BONDS; i++)
        weakest = to->bonds[i] < *weakest ? &to->bonds[i] : weakest;
    const float scale = INT8_MAX / BOND_LENGTH;
    const uint32_t word = (uint8_t)lrintf(way.x * scale) |
                          (uint32_t)(uint8_t)lrintf(way.y * scale) << 8 |
                          (uint32_t)lrintf(strength * INT8_MAX) << 24;
    *weakest = MAX(*weakest, word);
}

static void meet(struct box box, const struct node *nodes, molecule *molecules, uint32_t a,
                 uint32_t b)
{
    planar apart = {nodes[a].place.x - nodes[b].place.x, nodes[a].place.y - nodes[b].place.y};
    if (!box.walls)
        apart = law_planar(law_nearest(apart.x, (float)box.width),
                           law_nearest(apart.y, (float)box.height));
    const float r2 = law_norm2(apart);
    if (r2 >= BOND_LENGTH * BOND_LENGTH || r2 < WATER_CORE2)
        return;
    const float scale = 1 + (1 / sqrtf(r2) - 1) * STEADYING * MAX(nodes[a].ice, nodes[b].ice);
    const float strength = law_water_bond(law_planar(apart.x * scale, apart.y * scale),
                                          r2 * scale * scale, nodes[a].arms, nodes[b].arms)
                               .strength;
    if (strength < FAINTEST)
        return;
    const float shown = fminf((strength - FAINTEST) / (1.5f * WATER_BONDED - FAINTEST), 1);
    add_bond(&molecules[a], law_planar(-apart.x, -apart.y), shown);
    add_bond(&molecules[b], apart, shown);
}

void network_trace(struct box box, const sprite *sprites, uint32_t count, molecule *molecules)
{
    const uint32_t columns = (uint32_t)(box.width / BOND_LENGTH);
    const uint32_t rows = (uint32_t)(box.height / BOND_LENGTH);
    g_autofree uint32_t *last_in_cell = g_new0(uint32_t, (size_t)columns * rows);
    g_autofree struct node *nodes = g_new(struct node, count);
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = node_of(box, sprites[i]);
        molecules[i] = (molecule){.atom = sprites[i]};
        const uint32_t column = (uint32_t)((uint64_t)sprites[i].x * columns >> 32);
        const uint32_t row = (uint32_t)((uint64_t)sprites[i].y * rows >> 32);
        for (uint32_t near = 0; near < 9; near++) {
            const uint32_t cell = (row + rows + near / 3 - 1) % rows * columns +
                                  (column + columns + near % 3 - 1) % columns;
            for (uint32_t j = last_in_cell[cell]; j; j = nodes[j - 1].next_in_cell)
                meet(box, nodes, molecules, i, j - 1);
        }
        nodes[i].next_in_cell = last_in_cell[row * columns + column];
        last_in_cell[row * columns + column] = i + 1;
    }
}
