#include "app/loop/shelf.h"

#include "app/visitor/exhibit/photo.h"

static void let_go(struct shelved *item)
{
    system_finish(&item->saved.system);
    g_free(item->photo);
    *item = (struct shelved){0};
}

/* An id of 0 finds a free place. -1 if there is none. */
static int find(const struct shelf *shelf, uint64_t id)
{
    for (int i = 0; i < (int)G_N_ELEMENTS(shelf->items); i++)
        if (shelf->items[i].id == id)
            return i;
    return -1;
}

static bool take_atoms(struct shelved *item, struct physics *physics)
{
    const uint32_t count = engine_atom_count(physics->engine);
    /* Millions of atoms may not fit twice, which must cost only the way back. */
    item->saved = (struct saved_atoms){.system = {engine_model(physics->engine), physics->box,
                                                  count, .atoms = g_try_new(struct atom, count)},
                                       .sample = physics->sample};
    return !item->saved.system.atoms ||
           engine_read_atoms(physics->engine, item->saved.system.atoms);
}

bool shelf_update(struct shelf *shelf, struct exhibit *exhibit, struct physics *physics)
{
    struct snapshot wanted[MAX_SNAPSHOTS + 1];
    unsigned count = exhibit_list_snapshots(exhibit, wanted);
    const struct scene_start *start = exhibit_scene_start(exhibit);
    if (start->snapshot.id && start->serial != physics->serial)
        wanted[count++] = start->snapshot;

    for (size_t i = 0; i < G_N_ELEMENTS(shelf->items); i++) {
        bool stays = false;
        for (unsigned j = 0; j < count; j++)
            stays |= wanted[j].id == shelf->items[i].id;
        if (!stays)
            let_go(&shelf->items[i]);
    }
    for (unsigned i = 0; i < count; i++) {
        const struct snapshot *snapshot = &wanted[i];
        if (find(shelf, snapshot->id) >= 0)
            continue;
        struct shelved item = {.id = snapshot->id};
        const bool there =
            physics->engine && physics->serial == snapshot->start && physics->sample.stats.sane;
        bool works = !there || !(snapshot->parts & SNAPSHOT_ATOMS) || take_atoms(&item, physics);
        if (there && works && snapshot->parts & SNAPSHOT_PHOTO)
            works = (item.photo = photo_take(physics->engine, physics->box)) != NULL;
        if (there && works && (item.saved.system.atoms || !(snapshot->parts & SNAPSHOT_ATOMS))) {
            shelf->items[find(shelf, 0)] = item;
            continue;
        }
        let_go(&item);
        exhibit_lose_snapshot(exhibit, snapshot->id);
        if (!works)
            return false;
    }
    return true;
}

const struct saved_atoms *shelf_atoms(const struct shelf *shelf, uint64_t id)
{
    const int index = id ? find(shelf, id) : -1;
    return index < 0 ? NULL : &shelf->items[index].saved;
}

static void show(const struct shelf *shelf, struct view_photo *photo)
{
    const int index = find(shelf, photo->id);
    photo->photo = index < 0 ? NULL : shelf->items[index].photo;
}

void shelf_show(const struct shelf *shelf, struct view *view)
{
    show(shelf, &view->undo.photo);
    for (int cooling = 0; cooling < COOLING_COUNT; cooling++)
        show(shelf, &view->results.cards[cooling].photo);
}

void shelf_finish(struct shelf *shelf)
{
    for (size_t i = 0; i < G_N_ELEMENTS(shelf->items); i++)
        let_go(&shelf->items[i]);
}
