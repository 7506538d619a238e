/* Sums over all atoms, in integers, so that their order does not matter. Every invocation calls
 * sums_begin, then sums_add as it likes, then sums_end. */

const int GROUP_FRACTION_BITS = 22;

shared uint group_wholes[SUM_COUNT];
shared uint group_fractions[SUM_COUNT];

void sums_begin()
{
    if (gl_LocalInvocationIndex < SUM_COUNT) {
        group_wholes[gl_LocalInvocationIndex] = 0u;
        group_fractions[gl_LocalInvocationIndex] = 0u;
    }
    barrier();
}

void sums_count(uint which, float number)
{
    if (number != 0.0)
        atomicAdd(group_wholes[which], uint(int(number)));
}

void sums_add(uint which, float value)
{
    sums_count(which, floor(value));
    atomicAdd(group_fractions[which], uint(fract(value) * float(1 << GROUP_FRACTION_BITS) + 0.5));
}

void sums_end()
{
    barrier();
    uint which = gl_LocalInvocationIndex;
    if (which >= SUM_COUNT)
        return;
    const int dropped = GROUP_FRACTION_BITS - SUM_FRACTION_BITS;
    uint fraction = (group_fractions[which] + (1u << (dropped - 1))) >> dropped;
    atomicAdd(control.counters.wholes[which],
              group_wholes[which] + (fraction >> SUM_FRACTION_BITS));
    atomicAdd(control.counters.fractions[which], fraction % (1u << SUM_FRACTION_BITS));
}
