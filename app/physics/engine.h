/* The one interface to the physics. Nothing above it knows which engine runs. */
#pragma once

#include <stddef.h>

#include "app/physics/system.h"
#include "shaders/shared.h"

#define MAX_TEMPERATURE 10.0
#define DEFAULT_FRICTION 0.5

struct engine;
struct gpu_buffer;

enum method { METHOD_NEIGHBOURS, METHOD_CELLS, METHOD_TILED, METHOD_ALL_PAIRS, METHOD_COUNT };
enum thermostat { THERMOSTAT_LANGEVIN, THERMOSTAT_RESCALE, THERMOSTAT_NONE, THERMOSTAT_COUNT };

/* The methods that do not sort try every pair, which only so many atoms allow. */
enum { MAX_UNSORTED_ATOMS = 200000 };

static inline bool method_sorts(enum method method)
{
    return method == METHOD_NEIGHBOURS || method == METHOD_CELLS;
}

/* Fixed for an engine's life. */
struct engine_setup {
    const struct system *system; /* copied */
    double dt;
    double gravity;
    double lid_drop;    /* how far the upper wall starts below the top of the box */
    enum method method; /* the CPU engine has only METHOD_NEIGHBOURS */
    uint64_t seed;
    uint64_t first_step; /* where the step counter starts */
    unsigned threads;    /* of the CPU engine; 0 for one a core */
};

/* A disc that is a heat bath, and may also drag, push or pull. */
struct finger {
    double x, y, radius; /* in the box's units */
    double temperature;
    double friction; /* how fast it imposes its temperature and its velocity; never leave it 0 */
    double force;    /* outward at its strongest; negative attracts */
    double vx, vy;   /* of the bath. The disc itself stays in place during a batch of steps. */
};

/* What acts on the atoms during some steps. */
struct drive {
    enum thermostat thermostat;
    double temperature;
    double friction;  /* Langevin: the friction. Rescaling: the rate of approach. */
    double max_power; /* rescaling: energy per atom and unit of time; INFINITY for no limit */
    double lid_speed; /* of the upper wall, upward. It stops at the top and near the floor. */
    unsigned finger_count;
    struct finger fingers[MAX_FINGERS];
    double sprite_smoothing; /* 0 to 1: the share of a sprite's old colour values that it keeps */
};

/* Measured after the last step. Energies are per atom; fractions are of all atoms. */
struct stats {
    uint64_t step;      /* counted by the engine as it works, so it proves progress */
    bool sane;          /* every step was made, every atom is there, every number is finite */
    double temperature; /* all kinetic energy */
    double heat;        /* temperature without bulk flow */
    double potential_energy;
    double field_energy; /* in gravity and the walls */
    double pressure;
    double crystalline_fraction; /* by each atom's own psi_n */
    double ordered_fraction;     /* by neighbour-averaged psi_n, which a liquid seldom passes */
    double bonds;                /* mean number of bonded neighbours */
    double loose_fraction;       /* atoms with at most one such neighbour: vapour */
    double like_fraction;        /* of the pairs within the bond length, those of one kind */
    /* In a box with walls. */
    double lid_drop;     /* of the upper wall, from the top of the box */
    double lid_pressure; /* the force on it, averaged over the steps, for each unit of its width */
    double lid_density;  /* of the layer of atoms under it */
};

extern const char *const method_names[METHOD_COUNT];
extern const char *const thermostat_names[THERMOSTAT_COUNT];

/* gpu_engine_create and cpu_engine_create make engines, already measured. Accepts NULL. */
void engine_destroy(struct engine *engine);
const char *engine_name(const struct engine *engine); /* "gpu" or "cpu" */
const char *engine_device(const struct engine *engine);
const struct model *engine_model(const struct engine *engine);
struct box engine_box(const struct engine *engine);
uint32_t engine_atom_count(const struct engine *engine);
size_t engine_memory_bytes(const struct engine *engine);

/* Starts exactly `steps` steps (0 is allowed) and one measurement, and returns while they run.
 * Until engine_finish, only engine_stats, engine_destroy and the six calls above are allowed.
 * After any call returns false the engine can only be destroyed. */
bool engine_begin(struct engine *engine, const struct drive *drive, uint32_t steps);
/* Waits for them; returns at once if nothing was begun. */
bool engine_finish(struct engine *engine);
/* Both of the above, in as many parts as a rescaling thermostat needs to stay on target. */
bool engine_run(struct engine *engine, const struct drive *drive, uint32_t steps);
const struct stats *engine_stats(const struct engine *engine);

/* Every atom, in the order given. `atoms` has room for them all. */
bool engine_read_atoms(struct engine *engine, struct atom *atoms);
bool engine_read_sprites(struct engine *engine, uint32_t first, uint32_t count, sprite *sprites);
/* The sprites where they already lie on the GPU, usable as a vertex or storage buffer by work
 * submitted at any time; NULL for an engine whose sprites must be read and uploaded. */
const struct gpu_buffer *engine_sprite_buffer(const struct engine *engine);
