#include "app/loop/tagger.h"

#include "app/visitor/exhibit/ease.h"

enum {
    GROUP = 7, /* an atom and its neighbours in a crystal */
    LEAST_SLICE = 2048,
    MOST_SLICES = 32,
    LEAST_HOLDERS = 3, /* an atom with fewer bonds is not held, but merely passing others */
};

struct member {
    uint32_t index;
    float distance; /* from the middle of the search that found it; INFINITY for no atom */
    struct point place;
};

struct tagger {
    struct engine *engine;
    struct box box;
    struct tag_order order;
    struct tag tag;
    struct member neighbours[GROUP];
    struct member nearest[GROUP]; /* so far in this round, nearest first */
    uint32_t next, slice;
    sprite sprites[];
};

static struct point place_of(const struct tagger *tagger, sprite atom)
{
    return (struct point){(float)(atom.x * 0x1p-32 * tagger->box.width),
                          (float)(atom.y * 0x1p-32 * tagger->box.height)};
}

static bool read_place(const struct tagger *tagger, uint32_t index, struct point *place)
{
    sprite atom;
    if (!engine_read_sprites(tagger->engine, index, 1, &atom))
        return false;
    *place = place_of(tagger, atom);
    return true;
}

static void begin_round(struct tagger *tagger)
{
    tagger->next = 0;
    for (int i = 0; i < GROUP; i++)
        tagger->nearest[i].distance = INFINITY;
}

static void consider(struct tagger *tagger, struct member member)
{
    int rank = GROUP;
    for (; rank > 0 && member.distance < tagger->nearest[rank - 1].distance; rank--)
        if (rank < GROUP)
            tagger->nearest[rank] = tagger->nearest[rank - 1];
    if (rank < GROUP)
        tagger->nearest[rank] = member;
}

/* Looks through one slice: round the place that was ordered, or else round the tagged atom. */
static bool search(struct tagger *tagger)
{
    const bool ordered = tagger->order.serial != tagger->tag.serial;
    const struct point middle = ordered ? tagger->order.place : tagger->tag.place;
    const uint32_t atoms = engine_atom_count(tagger->engine);
    const uint32_t count = MIN(tagger->slice, atoms - tagger->next);
    if (!engine_read_sprites(tagger->engine, tagger->next, count, tagger->sprites))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const struct point place = place_of(tagger, tagger->sprites[i]);
        /* Most atoms are ruled out by their height alone, which is much cheaper. */
        const float rise = fabsf(place.y - middle.y);
        if (MIN(rise, (float)tagger->box.height - rise) < tagger->nearest[GROUP - 1].distance)
            consider(tagger, (struct member){
                                 tagger->next + i,
                                 point_length(magnifier_way(tagger->box, middle, place)), place});
    }
    tagger->next += count;
    if (tagger->next < atoms)
        return true;

    /* They were seen in different frames, and the drift must start from this one. */
    for (int i = 0; i < GROUP; i++) {
        struct member *member = &tagger->neighbours[i];
        *member = tagger->nearest[i];
        if (isfinite(member->distance) && !read_place(tagger, member->index, &member->place))
            return false;
    }
    if (ordered)
        tagger->tag = (struct tag){tagger->order.serial, tagger->neighbours[0].index,
                                   .place = tagger->neighbours[0].place};
    begin_round(tagger);
    return true;
}

static bool measure(struct tagger *tagger)
{
    struct tag *tag = &tagger->tag;
    if (!read_place(tagger, tag->index, &tag->place))
        return false;
    struct point sum = {0};
    unsigned holders = 0;
    for (struct member *member = tagger->neighbours; member < tagger->neighbours + GROUP;
         member++) {
        const struct point before = member->place;
        if (member->index == tag->index || !isfinite(member->distance))
            continue;
        if (!read_place(tagger, member->index, &member->place))
            return false;
        if (point_length(magnifier_way(tagger->box, tag->place, member->place)) < BOND_LENGTH) {
            sum = point_along(sum, magnifier_way(tagger->box, before, member->place), 1);
            holders++;
        }
    }
    tag->drift = point_along((struct point){0}, sum, holders < LEAST_HOLDERS ? 0 : 1.0 / holders);
    return true;
}

struct tagger *tagger_create(struct engine *engine, const struct scene_start *start)
{
    const uint32_t slice = MAX(LEAST_SLICE, start->atoms / MOST_SLICES + 1);
    struct tagger *tagger = g_malloc0(sizeof *tagger + slice * sizeof(sprite));
    *tagger = (struct tagger){.engine = engine,
                              .box = start->box,
                              .order.place = magnifier_home(start),
                              .tag.serial = UINT32_MAX,
                              .slice = slice};
    begin_round(tagger);
    while (tagger && tagger->tag.serial != 0)
        if (!search(tagger))
            tagger_destroy(g_steal_pointer(&tagger));
    return tagger;
}

void tagger_destroy(struct tagger *tagger)
{
    g_free(tagger);
}

void tagger_order(struct tagger *tagger, struct tag_order order)
{
    if (order.serial == tagger->order.serial)
        return;
    tagger->order = order;
    begin_round(tagger);
}

bool tagger_update(struct tagger *tagger, struct tag *tag)
{
    if (!measure(tagger) || !search(tagger))
        return false;
    *tag = tagger->tag;
    return true;
}
