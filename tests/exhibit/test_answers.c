/* Every control answers, whatever the state, and the exhibit asks before it takes over. */
#include "app/visitor/exhibit/prompt.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static void push(struct rig *rig)
{
    rig_send(rig, (struct event){.kind = EVENT_PRESS});
}

static void quench_melts_a_cold_solid_first_in_every_scene(void **state)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        g_autofree char *home = g_strdup_printf("exhibit.scene=%s", scene_names[scene]);
        struct rig *rig = rig_create(state, home, NULL);
        rig_turn(rig, -48);
        rig_tap(rig, CONTROL_QUENCH);
        assert_true(rig->view.remelting);
        assert_between(rig->view.target_level, 0.01, 0.2);
        rig_run(rig, 8);
        assert_true(rig->view.remelting && rig->view.target_level > 0.999);
        assert_int_equal(exhibit_drive(rig->exhibit, 0.02).finger_count, 0);
        rig_melt(rig);
        rig_run(rig, 2.1);
        assert_false(rig->view.remelting);
        assert_near(rig->view.target_temperature, rig->settings.scene[scene].quench_temperature,
                    1e-6);
    }
}

static void the_knob_or_the_thermometer_takes_over_from_quench(void **state)
{
    for (int by_touch = 0; by_touch < 2; by_touch++) {
        struct rig *rig = rig_create(state, NULL);
        rig_tap(rig, CONTROL_QUENCH);
        rig_run(rig, 1);
        if (by_touch)
            rig_tap(rig, CONTROL_THERMOMETER);
        else
            rig_turn(rig, -2);
        const float target = rig->view.target_temperature;
        assert_false(rig->view.remelting);
        rig_melt(rig);
        rig_run(rig, 5);
        assert_near(rig->view.target_temperature, target, 0);
    }
}

static void quench_gives_up_on_atoms_that_will_not_melt(void **state)
{
    struct rig *rig = rig_create(state, "scene.crystals.max_temperature=0.95", NULL);
    rig_tap(rig, CONTROL_QUENCH);
    rig_run(rig, 26);
    assert_near(rig->view.target_temperature,
                rig->settings.scene[SCENE_CRYSTALS].quench_temperature, 1e-6);
}

/* The made-up atoms follow the target, a second late. */
static void hammering_quench_neither_stalls_nor_flickers(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(15);
    struct rig *rig = rig_create(state, NULL);
    unsigned melts = 0, solid_frames = 0;
    time_us turned = 0;
    for (int frame = 0; frame < 3000; frame++) {
        const bool was_melting = rig->view.remelting;
        if (g_rand_int_range(random, 0, 8) == 0)
            exhibit_obey(rig->exhibit,
                         &(struct script_command){rig->now, SCRIPT_CONTROL, CONTROL_QUENCH, 0});
        rig_run(rig, 0);
        if (rig->view.remelting != was_melting) {
            assert_true(!turned || rig->now - turned >= SECONDS(1.5));
            turned = rig->now;
            melts += rig->view.remelting;
        }
        if (rig->now - turned > SECONDS(1)) {
            rig->sample.stats.heat = rig->view.target_temperature;
            rig->sample.stats.ordered_fraction = rig->view.remelting ? 0 : 0.8;
        }
        solid_frames += rig->view.phase == PHASE_SOLID;
    }
    assert_in_range(melts, 3, 10);
    assert_in_range(solid_frames, 1200, 3000);
}

static void what_has_nothing_to_change_is_still_seen_to_answer(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    for (int way = -1; way <= 1; way += 2) {
        rig_turn(rig, 100 * way);
        rig_run(rig, 1);
        assert_near(rig->view.overturn, 0, 0);
        rig_turn(rig, way);
        assert_near(rig->view.overturn, way, 0.1);
    }
    const uint64_t serial = exhibit_scene_start(rig->exhibit)->serial;
    const struct point plot = rect_centre(rig->layout.plot);
    const struct point places[] = {layout_centre(&rig->layout, CONTROL_SCENE + rig->view.scene),
                                   layout_level_place(&rig->layout, 1),
                                   {plot.x / rig->layout.width, plot.y / rig->layout.height}};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        rig_run(rig, 1);
        assert_int_equal(rig->view.ripple_count, 0);
        rig_touch(rig, EVENT_TOUCH_DOWN, 0, places[i]);
        rig_touch(rig, EVENT_TOUCH_UP, 0, places[i]);
        assert_int_equal(rig->view.ripple_count, 1);
        assert_near(rig->view.ripples[0].place.x, places[i].x, 1e-6);
    }
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, serial);
}

static struct rig *left_until_asked(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_turn(rig, 3);
    rig_run(rig, 49.5);
    assert_false(rig->view.prompt.asking);
    rig_run(rig, 5.5);
    assert_true(rig->view.prompt.asking);
    assert_near(rig->view.prompt.seconds_left, 5, 0.1);
    return rig;
}

static void an_unanswered_question_ends_the_visit(void **state)
{
    struct rig *rig = left_until_asked(state);
    rig_run(rig, 5.1);
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    assert_false(rig->view.prompt.asking);
}

static void an_answer_keeps_the_visit_and_does_no_harm(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 40; trial++) {
        struct rig *rig = left_until_asked(state);
        const struct view before = rig->view;
        for (int finger = 0; finger < 5; finger++) {
            const struct point place = {(float)g_rand_double(random), (float)g_rand_double(random)};
            if (trial % 4 == 0) {
                push(rig);
            } else {
                rig_touch(rig, EVENT_TOUCH_DOWN, finger, place);
                rig_touch(rig, EVENT_TOUCH_MOVE, finger, (struct point){0.5f, 0.5f});
            }
            rig_run(rig, 0.04);
            assert_int_equal(exhibit_drive(rig->exhibit, 0.02).finger_count, 0);
        }
        rig_run(rig, 30);
        assert_true(rig->view.mode == MODE_VISITOR && !rig->view.prompt.asking);
        assert_true(rig->view.scene == before.scene && rig->view.colouring == before.colouring);
        assert_near(rig->view.target_temperature, before.target_temperature, 0);
    }
}

static void a_turn_answers_and_goes_on_from_where_the_knob_was(void **state)
{
    struct rig *rig = left_until_asked(state);
    const float target = rig->view.target_temperature;
    rig_turn(rig, 2);
    assert_true(!rig->view.prompt.asking && rig->view.target_temperature > target);
    rig_turn(rig, -2);
    assert_near(rig->view.target_temperature, target, 1e-5);
}

static void
a_challenge_is_waited_for_longer_and_its_end_cuts_no_wait_short(G_GNUC_UNUSED void **state)
{
    static struct settings settings;
    settings_defaults(&settings);
    const struct challenge open = {.state = CHALLENGE_OPEN};
    const struct challenge won = {.state = CHALLENGE_WON, .won_seconds = 2};
    const struct challenge long_won = {.state = CHALLENGE_WON, .won_seconds = 100};
    struct prompt prompt = {0};
    assert_true(prompt_follow(&prompt, &settings, &open, SECONDS(80)) && !prompt.asking);
    assert_true(prompt_follow(&prompt, &settings, &long_won, SECONDS(145)) && prompt.asking);
    assert_false(prompt_follow(&prompt, &settings, &long_won, SECONDS(150)));
    assert_true(prompt_follow(&(struct prompt){0}, &settings, &won, SECONDS(80)));
    assert_false(prompt_follow(&(struct prompt){0}, &settings, &long_won, SECONDS(60)));
    settings.attract_idle_seconds = 300;
    assert_true(prompt_follow(&(struct prompt){0}, &settings, &open, SECONDS(299)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(quench_melts_a_cold_solid_first_in_every_scene),
        rig_test(the_knob_or_the_thermometer_takes_over_from_quench),
        rig_test(quench_gives_up_on_atoms_that_will_not_melt),
        rig_test(hammering_quench_neither_stalls_nor_flickers),
        rig_test(what_has_nothing_to_change_is_still_seen_to_answer),
        rig_test(an_unanswered_question_ends_the_visit),
        rig_test(an_answer_keeps_the_visit_and_does_no_harm),
        rig_test(a_turn_answers_and_goes_on_from_where_the_knob_was),
        cmocka_unit_test(a_challenge_is_waited_for_longer_and_its_end_cuts_no_wait_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
