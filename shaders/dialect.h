/* The types and functions that laws.h is written with, for GLSL and for scalar C.
 * app/physics/cpu/vector.h defines LAW_DIALECT and supplies them for vectors. */
#ifndef SHADERS_DIALECT_H
#define SHADERS_DIALECT_H

#if defined(VULKAN)

#define LAW
#define real float
#define bits uint
#define truth bool
#define law_spread(a) (a)
#define law_max max
#define law_min min
#define law_abs abs
#define law_sqrt sqrt
#define law_rsqrt inversesqrt
#define law_reciprocal(a) (1.0f / (a))
#define law_real(a) float(a)
#define law_pick(condition, a, b) ((condition) ? (a) : (b))
#define law_any(condition) (condition)

#elif !defined(LAW_DIALECT)

#include <math.h>
#include <stdint.h>

#define LAW static inline __attribute__((unused))
typedef float real;
typedef uint32_t bits;
typedef int truth;
#define law_spread(a) (a)
#define law_max fmaxf
#define law_min fminf
#define law_abs fabsf
#define law_sqrt sqrtf
#define law_rsqrt(a) (1.0f / sqrtf(a))
#define law_reciprocal(a) (1.0f / (a))
#define law_real(a) ((float)(a)) /* of bits below 2^24 */
#define law_pick(condition, a, b) ((condition) ? (a) : (b))
#define law_any(condition) (condition)

#endif

#endif
