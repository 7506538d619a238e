/* The trial, with engines and drawing that only move a virtual clock. */
#include "tests/support/test.h"

#include <glib.h>
#include <math.h>

#include "app/loop/trial.h"
#include "app/physics/backend.h"
#include "app/physics/start.h"

#define STEPS_A_FRAME 16
#define FRAME_US (1e6 / 32)

struct costs {
    time_us step;
    bool blocks_drawing; /* as on a GPU, which does one after the other */
    bool absent, breaks;
};

struct fake {
    struct engine base;
    const struct costs *costs;
    time_us ready;
};

static time_us virtual_now;
static time_us drawing_cost;
static time_us drawing_ends;

static time_us virtual_clock(void)
{
    return virtual_now;
}

static bool begin(struct engine *engine, const struct batch *batch)
{
    struct fake *fake = (struct fake *)engine;
    fake->ready = (fake->costs->blocks_drawing ? drawing_ends : virtual_now) +
                  fake->costs->step * batch->steps;
    return !fake->costs->breaks || batch->steps == 0;
}

static bool finish(struct engine *engine, struct batch_result *result)
{
    virtual_now = MAX(virtual_now, ((struct fake *)engine)->ready);
    result->sums[SUM_ATOMS] = engine->count;
    result->step = (uint32_t)engine->batch.first_step + engine->batch.steps;
    return true;
}

static void destroy(struct engine *engine)
{
    g_free(engine);
}

static struct engine *create(void *context, const struct engine_setup *setup)
{
    static const struct engine_ops ops = {"fake", begin, finish, .destroy = destroy};
    const struct costs *costs = context;
    if (costs->absent)
        return NULL;
    struct fake *fake = g_new0(struct fake, 1);
    *fake = (struct fake){.base.device = "none", .costs = costs};
    assert_true(engine_init(&fake->base, &ops, setup));
    return &fake->base;
}

static bool draw(void *context, struct engine *engine)
{
    (void)context;
    assert_false(engine->running);
    drawing_ends = virtual_now + drawing_cost;
    return true;
}

static bool wait_for_drawing(void *context)
{
    (void)context;
    virtual_now = MAX(virtual_now, drawing_ends);
    return true;
}

struct outcome {
    int winner; /* -1 for none */
    double size;
};

static struct outcome hold_trial(struct costs first, struct costs second, time_us drawing)
{
    virtual_now = 0;
    drawing_cost = drawing;
    struct system system = start_gas((struct box){10, 10, false}, 4, 1);
    const struct trial trial = {
        .scene = "test",
        .setup = &(struct engine_setup){.system = &system, .dt = 1. / 128},
        .pace = 4,
        .frame_rate = 32,
        .draw = draw,
        .wait = wait_for_drawing,
    };
    const struct contender contenders[] = {{create, &first}, {create, &second}};
    const struct trial_result result = trial_compare(&trial, contenders, 2, virtual_clock);
    assert_in_range(virtual_now, 0, SECONDS(0.8));
    const int winner = result.engine ? ((struct fake *)result.engine)->costs == &second : -1;
    engine_destroy(result.engine);
    system_finish(&system);
    return (struct outcome){winner, result.size};
}

static void the_faster_wins_and_the_scene_is_sized_to_it(void **state)
{
    (void)state;
    for (time_us step = 100; step < 30000; step *= 2) {
        const struct costs quick = {.step = step, .blocks_drawing = true};
        const struct costs slow = {.step = step * 3 / 2, .blocks_drawing = true};
        assert_int_equal(hold_trial(slow, quick, 4000).winner, 1);
        const struct outcome outcome = hold_trial(quick, slow, 4000);
        assert_int_equal(outcome.winner, 0);
        const double fits = FRAME_US / (double)(4000 + STEPS_A_FRAME * step);
        assert_between(outcome.size, fits < 1 ? 0.8 * fits : 1, fmin(fits, 1));
    }
}

static void drawing_counts(void **state)
{
    (void)state;
    const struct costs cpu = {.step = 1000};
    const struct costs gpu = {.step = 700, .blocks_drawing = true};
    assert_int_equal(hold_trial(cpu, gpu, 1000).winner, 1);
    assert_int_equal(hold_trial(cpu, gpu, 12000).winner, 0);
}

static void an_engine_that_fails_loses(void **state)
{
    (void)state;
    const struct costs slow = {.step = 5000};
    const struct costs absent = {.absent = true};
    const struct costs broken = {.breaks = true};
    assert_int_equal(hold_trial(slow, absent, 1000).winner, 0);
    assert_int_equal(hold_trial(broken, slow, 1000).winner, 1);
    assert_int_equal(hold_trial(broken, absent, 1000).winner, -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_faster_wins_and_the_scene_is_sized_to_it),
        cmocka_unit_test(drawing_counts),
        cmocka_unit_test(an_engine_that_fails_loses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
