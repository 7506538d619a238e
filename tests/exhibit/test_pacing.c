#include <math.h>

#include "app/visitor/exhibit/pacer.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

/* A made-up computer whose physics overlaps its drawing, and whose screen shows 60 frames a second
 * at most. */
struct computer {
    double draw_seconds;
    double atom_step_seconds;
    struct pacer pacer;
    double frame_seconds, pace; /* averages of the last run's last second or so */
};

static void run_on(struct rig *rig, struct computer *computer, double duration)
{
    for (const time_us end = rig->now + SECONDS(duration); rig->now < end;) {
        const double physics = computer->pacer.steps * computer->atom_step_seconds *
                               exhibit_scene_start(rig->exhibit)->atoms;
        const double other = fmax(computer->draw_seconds, 1.0 / 60);
        const double seconds = fmax(physics, other);
        rig->sample.pace_ratio = computer->pacer.share;
        rig->sample.strained = physics > other;
        exhibit_tick(rig->exhibit, rig->now += SECONDS(seconds), &rig->sample);
        const double rate = exhibit_step_rate(rig->exhibit);
        const double steps = pacer_smooth(&computer->pacer, rate, seconds, seconds - other);
        computer->frame_seconds += (seconds - computer->frame_seconds) / 30;
        computer->pace += (steps / rate / seconds - computer->pace) / 30;
    }
    exhibit_view(rig->exhibit, &rig->view);
}

static void full_pace_loses_no_step(void **state)
{
    (void)state;
    struct pacer pacer = {0};
    uint32_t steps = 0;
    for (int frame = 0; frame < 1440; frame++)
        steps += pacer_full(&pacer, 480, 1.0 / 144);
    assert_int_equal(steps, 4800);
}

static void a_stall_is_not_caught_up_on(void **state)
{
    (void)state;
    struct pacer pacer = {0};
    assert_true(pacer_smooth(&pacer, 480, 3600, 0) <= 48);
}

static void a_slow_board_gives_up_pace_to_keep_its_frame_rate(void **state)
{
    struct rig *rig = rig_create(state, "simulation.atoms=19376", NULL);
    struct computer computer = {.draw_seconds = 0.01, .atom_step_seconds = 2 / (480.0 * 19376)};
    run_on(rig, &computer, 20);
    assert_between(computer.frame_seconds, 1.0 / 60, 1.0 / 27);
    assert_near(computer.pace, 0.5, 0.05);
    assert_int_equal(rig->view.atom_count, 19376);
}

static void slow_drawing_costs_neither_pace_nor_atoms(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    struct computer computer = {.draw_seconds = 0.06, .atom_step_seconds = 1e-8};
    run_on(rig, &computer, 20);
    assert_near(computer.pace, 1, 0.02);
    assert_int_equal(rig->view.atom_count, 19376);
}

static void auto_shrinks_a_scene_and_grows_it_back(void **state)
{
    struct rig *rig = rig_create(state, "attract.tour=no", NULL);
    struct computer computer = {.draw_seconds = 0.01, .atom_step_seconds = 3 / (480.0 * 19376)};
    run_on(rig, &computer, 6);
    assert_true(rig->view.atom_count < 19376 / 2);
    run_on(rig, &computer, 120);
    assert_between(rig->view.atom_count, 19376 * 0.22, 19376 / 3.0);
    assert_near(computer.pace, 1, 0.02);
    computer.atom_step_seconds /= 6;
    run_on(rig, &computer, 600);
    assert_int_equal(rig->view.atom_count, 19376);
}

static void a_throttled_board_adapts_between_cycles(void **state)
{
    struct rig *rig = rig_create(state, "attract.tour=no", NULL);
    struct computer computer = {.draw_seconds = 0.01, .atom_step_seconds = 1.2 / (480.0 * 19376)};
    run_on(rig, &computer, 60);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, 1);
    run_on(rig, &computer, 50);
    assert_between(rig->view.atom_count, 19376 * 0.6, 19376 / 1.2);
    assert_near(computer.pace, 1, 0.02);
}

static void nothing_shrinks_under_a_visitors_hands(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    struct computer computer = {.draw_seconds = 0.01, .atom_step_seconds = 3 / (480.0 * 19376)};
    for (int turn = 0; turn < 20; turn++) {
        rig_turn(rig, 2);
        exhibit_advise_size(rig->exhibit, 0.3);
        run_on(rig, &computer, 10);
    }
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, 1);
}

static void a_trial_can_shrink_the_first_scene(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    exhibit_advise_size(rig->exhibit, 0.5);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->atoms, 19376 / 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_pace_loses_no_step),
        cmocka_unit_test(a_stall_is_not_caught_up_on),
        rig_test(a_slow_board_gives_up_pace_to_keep_its_frame_rate),
        rig_test(slow_drawing_costs_neither_pace_nor_atoms),
        rig_test(auto_shrinks_a_scene_and_grows_it_back),
        rig_test(a_throttled_board_adapts_between_cycles),
        rig_test(nothing_shrinks_under_a_visitors_hands),
        rig_test(a_trial_can_shrink_the_first_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
