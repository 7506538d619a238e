/* Controls that break in many ways, by day and by night, and the people who come in spite of them.
 */
#include "app/visitor/exhibit/runaway.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum defect { TWO_PLACES, ANY_PLACE, CRAWLING, WANDERING, CREEPING, ROCKING, FIRING, DEFECTS };

static const unsigned culprits[DEFECTS] = {RUNAWAY_TOUCH, RUNAWAY_TOUCH, RUNAWAY_TOUCH,
                                           RUNAWAY_DIAL,  RUNAWAY_KNOB,  RUNAWAY_KNOB,
                                           RUNAWAY_BUTTON};

static void tap(struct rig *rig, double x, double y)
{
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, (struct point){(float)x, (float)y});
    rig_touch(rig, EVENT_TOUCH_UP, 0, (struct point){0});
}

static void misfire(struct rig *rig, GRand *random, enum defect defect, int beat)
{
    const int sign = beat % 2 ? 1 : -1;
    if (defect == TWO_PLACES)
        tap(rig, 0.3 + 0.1 * sign, 0.2);
    else if (defect == ANY_PLACE)
        tap(rig, g_rand_double(random), g_rand_double(random));
    else if (defect == CRAWLING)
        rig_touch(rig, beat ? EVENT_TOUCH_MOVE : EVENT_TOUCH_DOWN, 0,
                  (struct point){0.3f, 0.2f + 0.02f * (float)sign});
    else if (defect == WANDERING)
        rig_send(rig,
                 (struct event){.kind = EVENT_KNOB_POSITION, .x = 0.5f + 0.015f * (float)sign});
    else if (defect == FIRING)
        rig_send(rig, (struct event){.kind = EVENT_PRESS});
    else
        rig_turn(rig, defect == CREEPING ? 1 : 3 * sign);
}

/* In frames of a second, which is all that these clocks need. */
static void pass(struct rig *rig, int seconds)
{
    for (int i = 0; i < seconds; i++) {
        rig->now += SECONDS(0.98);
        rig_run(rig, 0);
    }
}

/* Returns the seconds for which the exhibit was awake. */
static int suffer(struct rig *rig, GRand *random, unsigned defects, int period, int minutes)
{
    int awake = 0;
    for (int second = 0; second < 60 * minutes; second++) {
        for (enum defect defect = 0; defect < DEFECTS && second % period == 0; defect++)
            if (defects >> defect & 1)
                misfire(rig, random, defect, second / period);
        pass(rig, 1);
        awake += rig->view.mode != MODE_CLOSED;
    }
    return awake;
}

static void no_broken_control_keeps_it_awake(void **state)
{
    static const int periods[] = {2, 45, 280, 700};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (enum defect defect = 0; defect < DEFECTS; defect++)
        for (size_t i = 0; i < G_N_ELEMENTS(periods); i++) {
            struct rig *rig = rig_create(state, NULL);
            suffer(rig, random, 1U << defect, periods[i], 3);
            exhibit_set_open(rig->exhibit, false);
            assert_in_range(suffer(rig, random, 1U << defect, periods[i], 180), 0, 30 * 60);
            assert_int_equal(exhibit_runaways(rig->exhibit), 1U << culprits[defect]);

            if (culprits[defect] == RUNAWAY_TOUCH)
                rig_turn(rig, 2);
            else
                tap(rig, 0.5, 0.5);
            assert_int_equal(rig->view.mode, MODE_VISITOR);
            pass(rig, 3700);
            assert_int_equal(exhibit_runaways(rig->exhibit), 0);
        }
}

static void a_person_wakes_it_even_with_the_broken_controls(void **state)
{
    const unsigned defects = 1U << TWO_PLACES | 1U << WANDERING | 1U << ROCKING;
    struct rig *rig = rig_create(state, NULL);
    exhibit_set_open(rig->exhibit, false);
    assert_in_range(suffer(rig, NULL, defects, 2, 60), 0, 30 * 60);
    for (int visitor = 0; visitor < 6; visitor++) {
        rig_counted(rig);
        if (visitor % 3 == 0)
            tap(rig, 0.7, 0.6);
        else if (visitor % 3 == 1)
            rig_send(rig, (struct event){.kind = EVENT_KNOB_POSITION, .x = 0.9f});
        else
            rig_turn(rig, 12);
        assert_int_equal(rig->view.mode, MODE_VISITOR);
        assert_in_range(suffer(rig, NULL, defects, 2, 15), 4 * 60, 7 * 60);
        assert_true(rig_counted(rig));
    }
}

static void by_day_it_is_not_booked_for_long(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (enum defect defect = 0; defect < DEFECTS; defect++) {
        struct rig *rig = rig_create(state, NULL);
        suffer(rig, random, 1U << defect, 2, 180);
        assert_int_equal(exhibit_runaways(rig->exhibit), 1U << culprits[defect]);
        exhibit_end_session(rig->exhibit);
        struct session session;
        assert_true(exhibit_take_session(rig->exhibit, &session));
        assert_in_range(session.length, SECONDS(20 * 60),
                        SECONDS((defect == ANY_PLACE ? 61 : 25) * 60));
    }
}

static void a_crowd_may_play_all_evening(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    struct rig *rig = rig_create(state, NULL);
    exhibit_set_open(rig->exhibit, false);
    for (int beat = 0; beat < 3000; beat++) {
        if (g_rand_boolean(random))
            tap(rig, g_rand_double(random), g_rand_double(random));
        else
            rig_turn(rig, g_rand_int_range(random, 2, 30) * (g_rand_boolean(random) ? 1 : -1));
        pass(rig, g_rand_int_range(random, 1, 12));
        assert_int_equal(rig->view.mode, MODE_VISITOR);
        assert_int_equal(exhibit_runaways(rig->exhibit), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(no_broken_control_keeps_it_awake),
        rig_test(a_person_wakes_it_even_with_the_broken_controls),
        rig_test(by_day_it_is_not_booked_for_long),
        rig_test(a_crowd_may_play_all_evening),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
