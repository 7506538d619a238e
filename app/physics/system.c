#include "app/physics/system.h"

#include <glib.h>
#include <math.h>

#include "app/base/log.h"
#include "app/physics/random.h"
#include "shaders/shared.h"

/* Positions are 32-bit fractions of the box; in a longer one they would blur the forces. */
#define MAX_SIDE 40000.0
/* Atoms in a square one cutoff wide: 40 times as many as in a crystal. Work grows with the square
 * of this, and a GPU that takes too long is reset. */
#define MAX_CROWD 250

struct system system_create(struct box box, uint32_t count)
{
    return (struct system){
        .model = &model_argon, .box = box, .count = count, .atoms = g_new0(struct atom, count)};
}

void system_finish(struct system *system)
{
    g_free(system->atoms);
    *system = (struct system){0};
}

double system_temperature(const struct system *system)
{
    double sum = 0;
    for (uint32_t i = 0; i < system->count; i++) {
        const struct atom *atom = &system->atoms[i];
        sum += atom->vx * atom->vx + atom->vy * atom->vy;
        sum += system->model->inertia * atom->spin * atom->spin;
    }
    return sum / (2 * system->count * model_heat_capacity(system->model));
}

bool system_check_size(struct box box, uint64_t count)
{
    if (count < 1 || count > MAX_ATOMS)
        log_error("%" G_GUINT64_FORMAT " atoms: the range is 1 to %d", count, MAX_ATOMS);
    else if (!(box.width >= 2 * CUTOFF && box.height >= 2 * CUTOFF))
        log_error("the box is %g by %g, too small for the cutoff: each side must be at least %g",
                  box.width, box.height, 2 * CUTOFF);
    else if (box.width > MAX_SIDE || box.height > MAX_SIDE)
        log_error("the box is %g by %g: a side may be at most %g", box.width, box.height, MAX_SIDE);
    else
        return true;
    return false;
}

static bool check_atom(const struct box *box, const struct atom *atom, uint32_t number)
{
    if (!(atom->x >= 0 && atom->x <= box->width && atom->y >= 0 && atom->y <= box->height))
        log_error("atom %u is at (%g, %g), outside the box", number, atom->x, atom->y);
    else if (!(atom->vx * atom->vx + atom->vy * atom->vy <= MAX_SPEED * MAX_SPEED))
        log_error("atom %u is faster than %g; velocities are in Lennard-Jones units", number,
                  MAX_SPEED);
    else if (!(fabsf(atom->spin) <= MAX_SPIN))
        log_error("atom %u spins faster than %g", number, MAX_SPIN);
    else
        return true;
    return false;
}

/* Counts the atoms in each square one cutoff wide. In a box with more squares than counters,
 * squares share counters by a hash, which may overcount by a few atoms. */
static bool check_crowding(const struct system *system)
{
    const uint32_t counters = 1U << g_bit_storage(system->count);
    const uint32_t columns = (uint32_t)(system->box.width / CUTOFF) + 1;
    const bool shared = columns * (system->box.height / CUTOFF + 1) > counters;
    g_autofree uint8_t *crowds = g_new0(uint8_t, counters);
    for (uint32_t i = 0; i < system->count; i++) {
        const struct atom *atom = &system->atoms[i];
        const uint32_t square =
            (uint32_t)(atom->y / CUTOFF) * columns + (uint32_t)(atom->x / CUTOFF);
        if (++crowds[shared ? random_mix(square) & (counters - 1) : square] > MAX_CROWD) {
            log_error(
                "more than %d atoms are piled up near (%g, %g); lengths are in atom diameters",
                MAX_CROWD, atom->x, atom->y);
            return false;
        }
    }
    return true;
}

bool system_check(const struct system *system)
{
    if (!system_check_size(system->box, system->count))
        return false;
    for (uint32_t i = 0; i < system->count; i++)
        if (!check_atom(&system->box, &system->atoms[i], i + 1))
            return false;
    return check_crowding(system);
}
