/* Constants and records that C and GLSL both read. Only 4-byte scalars, so the layouts agree. */
#ifndef SHADERS_SHARED_H
#define SHADERS_SHARED_H

#ifdef VULKAN /* predefined by the GLSL compiler */
#define uint32_t uint
#define RECORD(name) struct name
#else
#include <stdint.h>
#define RECORD(name)          \
    typedef struct name name; \
    struct name
#endif

#define CUTOFF 2.5f
/* Engines treat a walled box as a periodic one with this much empty space outside each wall. Twice
 * this is more than the cutoff, so no force crosses a wall. */
#define WALL_MARGIN 2.0f
#define BOND_LENGTH 1.4f     /* closer atoms touch; a model may bond others: see matter_law */
#define CRYSTAL_ORDER 0.8f   /* an atom whose |psi6| is greater is crystalline */
#define SPRITE_TOP_SPEED 8.f /* a sprite's speed is a fraction of this */
#define SPRITE_TOP_DENSITY 1.25f
#define SPRITE_TOP_HEAT 16.f
/* So many of the lowest bits of a molecule's y are its angle, as a share of a turn. */
#define SPRITE_ANGLE_BITS 10
#define MAX_FINGERS 10
#define WALL_STIFFNESS 400.0f
#define LID_LAYER 4.0f

/* In a mixture, this bit of an atom's x is its kind, in both engines and in its sprite. So it costs
 * no fetch, and the difference of two positions tells whether a pair is unlike. */
#define KIND_BIT 1u

/* A model of app/physics/model.h, as the laws take it. */
RECORD(matter_law)
{
    uint32_t kinds;
    /* Between atoms of one kind and of two: epsilon sigma^12, and half of epsilon sigma^6. */
    float like_repulsion, like_attraction, unlike_repulsion, unlike_attraction;
    uint32_t symmetry;   /* the n of the bond order psi_n: 4 or 6 */
    uint32_t like_bonds; /* 0 if atoms of one kind are never bonded */
    float bond_length2;
    float fewest_bonds;
};

/* One atom as the picture needs it. An atom keeps its index for life. */
RECORD(sprite)
{
    uint32_t x, y;  /* fractions of the box in 2^-32, from its bottom left; x has KIND_BIT */
    uint32_t order; /* neighbour-averaged psi6 as snorm16: real part low, imaginary high */
    uint32_t state; /* unorm16: speed low, local density high */
    float heat;     /* the temperature round the atom, up to SPRITE_TOP_HEAT: see law_local_heat */
};

/* What one step does to every atom. */
RECORD(step_law)
{
    float dt;
    float kick;         /* how long the force acts: dt, or dt / 2 in the very first step */
    float decay, noise; /* thermostat: v = v * decay + noise * (a number of unit variance) */
    float speed_limit;
    float gravity;
    float width, height;
    float lid;      /* the height of the upper wall, which may be lowered into the box */
    uint32_t walls; /* 0 for a periodic box */
    uint32_t finger_count;
    uint32_t key_a, key_b; /* with the atom's index, these make the step's random numbers */
};

/* What one finger does to the atoms under it. */
RECORD(finger_law)
{
    float x, y;
    float inverse_radius2;
    float push;           /* outward force per unit of distance; negative attracts */
    float damping;        /* share of the velocity lost in a step, at the centre */
    float temperature;    /* of the finger's own heat bath */
    float flow_x, flow_y; /* the velocity of that bath */
};

/* Quantities that an engine sums over all atoms. */
#define SUM_KINETIC 0     /* v^2 / 2, at the same instant as the positions */
#define SUM_HEAT 1        /* the same without bulk flow */
#define SUM_ENERGY 2      /* pair energy, half of each pair to each atom */
#define SUM_VIRIAL 3      /* r.F, likewise */
#define SUM_FIELD 4       /* energy in gravity and in the walls */
#define SUM_CRYSTALLINE 5 /* atoms whose own psi6 passes CRYSTAL_ORDER */
#define SUM_BONDS 6
#define SUM_LOOSE 7      /* atoms with at most one bond */
#define SUM_ATOMS 8      /* atoms whose numbers are all finite */
#define SUM_ORDERED 9    /* atoms whose neighbour-averaged psi6 passes CRYSTAL_ORDER */
#define SUM_NEAR_LID 10  /* atoms within LID_LAYER of the upper wall */
#define SUM_LID_DEPTH 11 /* how far they press into its spring: added up over the steps too */
#define SUM_LIKE 12      /* neighbours of an atom's own kind within the bond length */
#define SUM_COUNT 13

#endif
