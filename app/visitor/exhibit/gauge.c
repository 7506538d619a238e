#include "app/visitor/exhibit/gauge.h"

#include "app/visitor/exhibit/ease.h"

#define QUICK_LAG 0.12
#define SLOW_LAG 0.8
#define SHORTEST_PHASE 0.8 /* seconds: long enough to read one word */
#define DOUBT_TO_GO_ON 0.15
#define DOUBT_TO_GO_BACK 1.2 /* to the word before, which is what flicker does */
/* Of a border's width: how far back a measure must go to undo a step, and to count as turning
 * round. */
#define BORDER_MARGIN 0.12
#define BORDER_TURN 0.15
#define HEAT_DRIFT 0.07 /* of the temperature */

/* The three words round one border, by the measure's value. */
struct crossing {
    enum phase low, falling, rising, high;
};

static const struct crossing by_order = {PHASE_LIQUID, PHASE_MELTING, PHASE_FREEZING, PHASE_SOLID};
static const struct crossing by_bonds = {PHASE_GAS, PHASE_BOILING, PHASE_CONDENSING, PHASE_LIQUID};

static void follow(struct reading *reading, double value, double seconds)
{
    reading->now = ease_towards(reading->now, value, seconds, QUICK_LAG);
    reading->lately = ease_towards(reading->lately, value, seconds, SLOW_LAG);
    reading->least = fmin(reading->least, reading->lately);
    reading->most = fmax(reading->most, reading->lately);
}

static void forget_extremes(struct reading *reading)
{
    reading->least = reading->most = reading->lately;
}

/* `was` is one of the crossing's words. */
static enum phase cross(const struct crossing *words, struct phase_border border,
                        struct reading reading, enum phase was)
{
    const double width = border.high - border.low;
    const double place = (reading.now - border.low) / width;
    const bool has_risen = reading.lately - reading.least > BORDER_TURN * width;
    const bool has_fallen = reading.most - reading.lately > BORDER_TURN * width;
    if (place < (was == words->low ? BORDER_MARGIN : 0))
        return words->low;
    if (place > (was == words->high ? 1 - BORDER_MARGIN : 1))
        return words->high;
    if (was == words->low || (was == words->falling && has_risen))
        return words->rising;
    if (was == words->high || (was == words->rising && has_fallen))
        return words->falling;
    return was;
}

static enum phase judge(const struct gauge *gauge, const struct scene_borders *borders)
{
    const enum phase was = gauge->phase;
    const bool was_vapour = was > PHASE_LIQUID;
    const enum phase cohesion =
        cross(&by_bonds, borders->bonds, gauge->bonds, was_vapour ? was : PHASE_LIQUID);
    const enum phase order =
        cross(&by_order, borders->order, gauge->order, was_vapour ? PHASE_LIQUID : was);
    return order == PHASE_LIQUID ? cohesion : order;
}

static enum trend judge_trend(const struct gauge *gauge)
{
    const double drift = (gauge->heat.now - gauge->heat.lately) / gauge->heat.lately;
    if (drift > HEAT_DRIFT * (gauge->trend == TREND_RISING ? 0.5 : 1))
        return TREND_RISING;
    if (drift < -HEAT_DRIFT * (gauge->trend == TREND_FALLING ? 0.5 : 1))
        return TREND_FALLING;
    return TREND_STEADY;
}

void gauge_update(struct gauge *gauge, const struct scene_borders *borders,
                  const struct stats *stats, double seconds)
{
    const double span = gauge->started ? seconds : INFINITY;
    follow(&gauge->heat, stats->heat, span);
    follow(&gauge->energy, stats->temperature + stats->potential_energy + stats->field_energy,
           span);
    follow(&gauge->order, stats->ordered_fraction, span);
    follow(&gauge->bonds, stats->bonds, span);
    gauge->condensed = ease_towards(gauge->condensed, 1 - stats->loose_fraction, span, QUICK_LAG);
    gauge->trend = judge_trend(gauge);

    const enum phase phase = judge(gauge, borders);
    gauge->phase_seconds += seconds;
    gauge->doubt_seconds = phase == gauge->phase ? 0 : gauge->doubt_seconds + seconds;
    const double doubt = phase == gauge->former_phase ? DOUBT_TO_GO_BACK : DOUBT_TO_GO_ON;
    if (!gauge->started ||
        (gauge->doubt_seconds > doubt && gauge->phase_seconds > SHORTEST_PHASE)) {
        gauge->former_phase = gauge->started ? gauge->phase : phase;
        gauge->phase = phase;
        forget_extremes(&gauge->order);
        forget_extremes(&gauge->bonds);
        gauge->phase_seconds = gauge->doubt_seconds = 0;
    }
    gauge->started = true;
}
