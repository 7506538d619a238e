#include "app/visitor/exhibit/narrator.h"

#include <math.h>

#define READING_SECONDS 2.0 /* a caption stands at least this long */
#define GLANCE_SECONDS 0.8  /* or this, if the phase has moved on */
#define NEW_PHASE_SECONDS 4.0
#define WELD_SECONDS 3.0
#define QUENCH_SECONDS 1.5 /* after freezing; a quench itself is over too soon to read about */
#define RESULT_SECONDS 7.0
#define CHALLENGE_SECONDS 5.0
#define WINNING_SHARE 0.55
#define LOSING_SHARE 0.4
#define WINNING_SECONDS 1.0

/* A trend away from the target is noise or a finger, and not worth a caption. */
static enum trend trend_of(const struct facts *facts)
{
    const struct gauge *gauge = facts->gauge;
    const bool should_rise = facts->target > gauge->heat.lately;
    return (gauge->trend == TREND_RISING) == should_rise ? gauge->trend : TREND_STEADY;
}

static enum caption on_solid(const struct narrator *narrator, const struct facts *facts)
{
    if (narrator->weld_seconds > 0)
        return CAPTION_WELDING;
    if (narrator->won)
        return CAPTION_CHALLENGE_WON;
    const double seconds = narrator->solid_seconds;
    const bool is_result = facts->grains.count > 0 && seconds < RESULT_SECONDS;
    if (is_result && facts->theirs)
        return CAPTION_YOU_MADE;
    if (narrator->challenged && facts->grains.count > 0)
        return !is_result && seconds < RESULT_SECONDS + CHALLENGE_SECONDS ? CAPTION_CHALLENGE
                                                                          : CAPTION_CHALLENGE_HINT;
    if (trend_of(facts) == TREND_RISING)
        return CAPTION_HEATING;
    if (is_result && facts->grains.count > 1)
        return CAPTION_CRYSTALS;
    return trend_of(facts) == TREND_FALLING ? CAPTION_COOLING : CAPTION_SOLID;
}

static enum caption on_fluid(const struct facts *facts, enum caption steady)
{
    if (trend_of(facts) == TREND_STEADY || facts->gauge->phase_seconds < NEW_PHASE_SECONDS)
        return steady;
    return trend_of(facts) == TREND_RISING ? CAPTION_HEATING : CAPTION_COOLING;
}

static bool is_quenching(const struct narrator *narrator, const struct facts *facts)
{
    const struct gauge *gauge = facts->gauge;
    if (!facts->quenched || !facts->has_challenge)
        return false;
    if (gauge->phase == PHASE_SOLID)
        return narrator->caption == CAPTION_QUENCH && narrator->solid_seconds < QUENCH_SECONDS;
    return trend_of(facts) == TREND_FALLING;
}

static enum caption choose(const struct narrator *narrator, const struct facts *facts)
{
    if (facts->invite || facts->ghost)
        return facts->invite ? CAPTION_INVITE : CAPTION_TOUCH;
    if (is_quenching(narrator, facts))
        return CAPTION_QUENCH;
    const enum phase phase = facts->gauge->phase;
    const bool half_frozen = phase == PHASE_MELTING || phase == PHASE_FREEZING;
    if (half_frozen && narrator->challenged && trend_of(facts) == TREND_STEADY &&
        facts->grains.count > 0)
        return CAPTION_CHALLENGE_HINT;

    switch (phase) {
    case PHASE_SOLID:
        return on_solid(narrator, facts);
    case PHASE_MELTING:
        return CAPTION_MELTING;
    case PHASE_FREEZING:
        return facts->has_challenge && trend_of(facts) == TREND_STEADY ? CAPTION_ANNEAL
                                                                       : CAPTION_FREEZING;
    case PHASE_BOILING:
        return CAPTION_BOILING;
    case PHASE_CONDENSING:
        return facts->rains ? CAPTION_RAIN : CAPTION_CONDENSING;
    default:
        return on_fluid(facts, phase == PHASE_GAS ? CAPTION_GAS : CAPTION_LIQUID);
    }
}

/* Follows the visitor's story: melted, froze, was challenged, won. */
static void keep_score(struct narrator *narrator, const struct facts *facts, double seconds)
{
    const enum phase phase = facts->gauge->phase;
    const bool solid = phase == PHASE_SOLID;
    narrator->solid_seconds = solid ? narrator->solid_seconds + seconds : 0;
    narrator->weld_seconds = facts->welding ? WELD_SECONDS : narrator->weld_seconds - seconds;
    narrator->challenged |=
        facts->has_challenge && facts->theirs && narrator->solid_seconds >= RESULT_SECONDS;

    const bool winning = narrator->challenged && solid &&
                         facts->grains.biggest >= (narrator->won ? LOSING_SHARE : WINNING_SHARE);
    narrator->won_seconds = winning ? narrator->won_seconds + seconds : 0;
    narrator->won = narrator->won_seconds > WINNING_SECONDS;
}

static unsigned number_for(enum caption caption, struct grain_count grains)
{
    if (caption == CAPTION_CHALLENGE_HINT)
        return (unsigned)lround(100 * grains.biggest);
    return caption == CAPTION_CRYSTALS || caption == CAPTION_YOU_MADE ? grains.count : 0;
}

void narrator_update(struct narrator *narrator, const struct facts *facts, double seconds)
{
    /* A new audience is answered at once, and inherits no story. */
    if (facts->visitor != narrator->visitor)
        *narrator =
            (struct narrator){.visitor = facts->visitor, .solid_seconds = narrator->solid_seconds};
    keep_score(narrator, facts, seconds);
    narrator->caption_seconds += seconds;

    const enum caption caption = choose(narrator, facts);
    if (caption != narrator->caption) {
        const bool outdated = facts->gauge->phase_seconds < narrator->caption_seconds;
        const bool can_wait = narrator->caption != CAPTION_NONE && caption != CAPTION_TOUCH;
        if (!can_wait ||
            narrator->caption_seconds >= (outdated ? GLANCE_SECONDS : READING_SECONDS)) {
            narrator->caption = caption;
            narrator->caption_seconds = 0;
        }
    }
    /* A count that is waiting to be replaced keeps its last number rather than say "0 crystals". */
    if (caption == narrator->caption || facts->grains.count > 0)
        narrator->number = number_for(narrator->caption, facts->grains);
}
