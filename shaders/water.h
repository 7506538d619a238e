/* The laws of flat water, in the dialect of laws.h: a disc with three like arms, which bonds to
 * another when an arm of each points at the other. docs/physics.md has the energy. */
#ifndef SHADERS_WATER_H
#define SHADERS_WATER_H

#include "shaders/laws.h"

#define WATER_REPULSION 0.4f
#define WATER_DIAMETER2 0.5625f
/* Closer than 0.6 the force stops growing, or the hardest collisions would outrun the time step. */
#define WATER_CORE2 0.36f
#define WATER_ATTRACTION 0.35f
#define WATER_BOND_WIDTH 0.25f /* either side of a bond's length, which is 1 */
#define WATER_BOND_REACH2 ((1.0f + WATER_BOND_WIDTH) * (1.0f + WATER_BOND_WIDTH))
#define WATER_CROWDING                                                                         \
    0.35f                 /* the cost of a neighbour between two arms, which keeps rings empty \
                           */
#define WATER_BONDED 0.4f /* a pair whose bond is stronger counts as bonded */
/* Water wets its glass, or ice would bounce and the liquid stand in a dome. */
#define WETTING_RANGE 2.0f
#define WETTING_STIFFNESS 0.45f

RECORD(water_bond)
{
    real strength; /* from 0 to 1 */
    real energy;
    planar force;      /* on the first molecule */
    real mine, theirs; /* the torques on the first and on the second */
};

/* (0.75 / r)^12 */
LAW real law_water_overlap(real inverse2)
{
    real power2 = inverse2 * WATER_DIAMETER2;
    real power6 = power2 * power2 * power2;
    return power6 * power6;
}

LAW real law_water_nearness(real r2)
{
    return law_max(1.0f - r2 * (1.0f / (CUTOFF * CUTOFF)), 0.0f);
}

/* The part of the pair force that ignores the arms: repulsion over distance. */
LAW real law_water_force(real r2)
{
    real inverse2 = law_reciprocal(law_max(r2, WATER_CORE2));
    return law_pick(r2 < CUTOFF * CUTOFF,
                    law_water_overlap(inverse2) * inverse2 * (12.0f * WATER_REPULSION) -
                        law_water_nearness(r2) * (4.0f * WATER_ATTRACTION / (CUTOFF * CUTOFF)),
                    0.0f);
}

LAW real law_water_energy(real r2)
{
    real held = law_max(r2, WATER_CORE2);
    real inverse2 = law_reciprocal(held);
    real nearness = law_water_nearness(r2);
    return law_pick(r2 < CUTOFF * CUTOFF,
                    law_water_overlap(inverse2) * WATER_REPULSION *
                            (1.0f + (held - r2) * inverse2 * 6.0f) -
                        nearness * nearness * WATER_ATTRACTION,
                    0.0f);
}

/* The part that the arms make. `apart` runs from the second molecule to the first, and each one's
 * arms are exp(3i angle), so no trigonometry is needed. All is zero beyond WATER_BOND_REACH2. */
LAW water_bond law_water_bond(planar apart, real r2, planar my_arms, planar their_arms)
{
    real r = law_sqrt(law_max(r2, WATER_CORE2));
    real inverse = law_reciprocal(r);
    real stretch = (law_min(r, 2.0f) - 1.0f) * (1.0f / WATER_BOND_WIDTH);
    real root = law_max(1.0f - stretch * stretch, 0.0f);
    real well = root * root;

    planar way = law_planar(apart.x * inverse, apart.y * inverse);
    planar half_cube =
        law_planar(way.x * (way.x * way.x * 2.0f - 1.5f), way.y * (1.5f - way.y * way.y * 2.0f));
    real my_miss = 0.5f + (my_arms.x * half_cube.x + my_arms.y * half_cube.y);
    real their_aim = 0.5f + (their_arms.x * half_cube.x + their_arms.y * half_cube.y);
    real my_aim = 1.0f - my_miss;
    real their_miss = 1.0f - their_aim;
    real my_miss3 = my_miss * my_miss * my_miss;
    real their_miss3 = their_miss * their_miss * their_miss;
    real both = my_aim * their_aim;
    real depth = (my_miss3 * my_miss + their_miss3 * their_miss) * WATER_CROWDING - both * both;

    water_bond bond;
    bond.strength = well * both * both;
    bond.energy = well * depth;
    bond.mine = (my_miss3 * (2.0f * WATER_CROWDING) + both * their_aim) * (well * 6.0f) *
                (my_arms.y * half_cube.x - my_arms.x * half_cube.y);
    bond.theirs = (their_miss3 * (2.0f * WATER_CROWDING) + both * my_aim) * (well * 6.0f) *
                  (their_arms.x * half_cube.y - their_arms.y * half_cube.x);
    real along = root * stretch * depth * (4.0f / WATER_BOND_WIDTH);
    real across = (bond.mine + bond.theirs) * inverse;
    bond.force = law_planar(way.x * along + way.y * across, way.y * along - way.x * across);
    return bond;
}

/* exp(i angle), for an angle from -pi to pi, within 2e-6: Taylor's series for half of it. */
LAW planar law_direction(real angle)
{
    real h = angle * 0.5f;
    real h2 = h * h;
    real c = 1.0f +
             h2 * (-1.0f / 2.0f +
                   h2 * (1.0f / 24.0f + h2 * (-1.0f / 720.0f +
                                              h2 * (1.0f / 40320.0f - h2 * (1.0f / 3628800.0f)))));
    real s = h * (1.0f + h2 * (-1.0f / 6.0f +
                               h2 * (1.0f / 120.0f +
                                     h2 * (-1.0f / 5040.0f +
                                           h2 * (1.0f / 362880.0f - h2 * (1.0f / 39916800.0f))))));
    return law_planar(c * c - s * s, c * s * 2.0f);
}

/* The spring that draws a molecule towards a wall at this distance. It is cut off smoothly. */
LAW real law_wetting_pull(real distance)
{
    return law_max(WETTING_RANGE - distance, 0.0f);
}

/* From the floor and the sides. */
LAW planar law_wetting_force(step_law law, planar position)
{
    float stiffness = law.walls != 0u ? WETTING_STIFFNESS : 0.0f;
    return law_planar((law_wetting_pull(law.width - position.x) - law_wetting_pull(position.x)) *
                          stiffness,
                      law_wetting_pull(position.y) * -stiffness);
}

LAW real law_wetting_energy(step_law law, planar position)
{
    real right = law_wetting_pull(law.width - position.x);
    planar pull = law_planar(law_wetting_pull(position.x), law_wetting_pull(position.y));
    return (law_norm2(pull) + right * right) * (law.walls != 0u ? -0.5f * WETTING_STIFFNESS : 0.0f);
}

/* In the laws below a spin is scaled by the root of the moment of inertia, and a torque by its
 * inverse, so that they behave as one more component of a velocity and of a force. */

/* The same step, with random numbers of its own. */
LAW step_law law_of_turning(step_law law)
{
    law.key_a = ~law.key_a;
    law.gravity = 0.0f;
    law.walls = 0u;
    return law;
}

/* Only the x of the result has meaning. */
LAW motion law_turn(step_law law, bits index, real spin, real torque)
{
    real none = spin * 0.0f;
    return law_move(law_of_turning(law), index, law_planar(none, none), law_planar(spin, none),
                    law_planar(torque, none));
}

LAW real law_spin_now(step_law law, real spin, real torque)
{
    return spin + torque * (law.kick - 0.5f * law.dt);
}

/* A finger's bath warms or cools the spin too, but neither drags nor pushes it. */
LAW real law_finger_spin(step_law law, finger_law finger, uint32_t number, bits index,
                         planar position, real spin)
{
    law.key_a = ~law.key_a;
    finger.push = 0.0f;
    finger.flow_x = 0.0f;
    return law_finger(law, finger, number, index, position, law_planar(spin, spin)).x;
}

#endif
