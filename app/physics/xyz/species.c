#include "app/physics/xyz/species.h"

#include <glib.h>

#include "app/physics/xyz/elements.h"

static bool same(const char *a, const char *b)
{
    return g_ascii_strncasecmp(a, b, SPECIES_SIZE - 1) == 0;
}

unsigned xyz_species_meet(struct xyz_species *species, const char *name)
{
    unsigned place = 0;
    while (place < species->count && !same(name, species->names[place]))
        place++;
    if (place == species->count && place < MAX_KINDS)
        g_strlcpy(species->names[species->count++], name, SPECIES_SIZE);
    return place;
}

void xyz_species_settle(const struct xyz_species *species, struct system *system)
{
    const char *const *usual = system->model->species;
    const bool swapped = same(species->names[0], usual[1]) || same(species->names[1], usual[0]);
    for (uint32_t i = 0; i < system->count; i++)
        system->atoms[i].kind ^= swapped;
    /* ASE opens only files whose species are elements. */
    const char *first = element_symbol(species->names[0]);
    const char *second = element_symbol(species->names[1]);
    if (first && second) {
        system->species[swapped] = first;
        system->species[!swapped] = second;
    }
}
