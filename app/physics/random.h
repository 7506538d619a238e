/* Seeded random numbers for the host: SplitMix64 (Steele, Lea and Flood, 2014). */
#pragma once

#include <stdint.h>

/* A bijection, so different inputs never give the same output. */
static inline uint64_t random_mix(uint64_t value)
{
    value = (value + 1) * 0x9e3779b97f4a7c15U;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
    value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
    return value ^ (value >> 31);
}

/* Uniform in [0, 1). Start `state` at random_mix(seed). */
static inline double random_uniform(uint64_t *state)
{
    return (double)(random_mix((*state)++) >> 11) * 0x1p-53;
}
