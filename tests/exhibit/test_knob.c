#include "tests/support/rig.h"
#include "tests/support/test.h"

static void the_first_detent_takes_over_the_live_scene(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    const uint64_t serial = exhibit_scene_start(rig->exhibit)->serial;
    const float target = rig->view.target_temperature;
    rig_turn(rig, 1);
    assert_int_equal(rig->view.mode, MODE_VISITOR);
    assert_between(rig->view.target_temperature, target + 0.01, target + 0.1);
    assert_int_not_equal(rig->view.caption, CAPTION_INVITE);
    rig_run(rig, 30);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, serial);
}

static void a_visitor_calls_off_the_tours_change_of_scene(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    while (rig->view.fade == 1)
        rig_run(rig, 0);
    rig_turn(rig, 1);
    rig_run(rig, 2);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, 1);
    assert_int_equal(rig->view.chosen_scene, SCENE_CRYSTALS);
    assert_true(rig->view.fade == 1);
}

static void attract_returns_exactly_at_the_idle_deadline(void **state)
{
    struct rig *rig = rig_create(state, "attract.idle_seconds=30", NULL);
    rig_turn(rig, 1);
    rig_run(rig, 29.96);
    assert_int_equal(rig->view.mode, MODE_VISITOR);
    rig_run(rig, 0);
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, 1);
}

static void the_first_detent_back_from_either_end_acts(void **state)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        g_autofree char *setting = g_strconcat("exhibit.scene=", scene_names[scene], NULL);
        struct rig *rig = rig_create(state, setting, NULL);
        const struct scene_settings *range = &rig->settings.scene[scene];
        rig_turn(rig, INT32_MAX);
        assert_near(rig->view.target_temperature, range->max_temperature, 1e-6);
        rig_turn(rig, -1);
        assert_true(rig->view.target_temperature < range->max_temperature - 0.01);
        rig_turn(rig, INT32_MIN);
        assert_near(rig->view.target_temperature, range->min_temperature, 1e-6);
        rig_turn(rig, 1);
        assert_true(rig->view.target_temperature > range->min_temperature + 0.005);
        rig_turn(rig, 46);
        assert_true(rig->view.target_temperature < range->max_temperature - 0.01);
        rig_turn(rig, 1);
        assert_near(rig->view.target_temperature, range->max_temperature, 1e-6);
    }
}

static void the_knob_spends_its_travel_where_most_happens(void **state)
{
    const struct rig *rig = rig_create(state, NULL);
    const struct scene jar = scene_get(&rig->settings, SCENE_JAR);
    const struct scene crystals = scene_get(&rig->settings, SCENE_CRYSTALS);
    assert_between(scene_travel(&jar, 0.46) - scene_travel(&jar, 0.41), 0.3, 0.4);
    assert_between(scene_temperature_at_travel(&jar, 0.5), 0.42, 0.455);
    assert_between(scene_travel(&crystals, 1.2) - scene_travel(&crystals, 0.6), 0.5, 0.7);
}

static void chatter_neither_holds_the_exhibit_nor_counts(void **state)
{
    const double gaps[] = {0, 0.2, 5, 45, 200};
    for (size_t i = 0; i < G_N_ELEMENTS(gaps); i++) {
        struct rig *rig = rig_create(state, NULL);
        for (int tick = 0; tick < 12; tick++) {
            rig_turn(rig, tick % 2 ? -1 : 1);
            if (tick >= 3)
                assert_int_equal(rig->view.mode, MODE_ATTRACT);
            if (gaps[i] > 0)
                rig_run(rig, gaps[i]);
        }
        rig_run(rig, 100);
        assert_false(rig_counted(rig));
        rig_turn(rig, 1);
        rig_turn(rig, 1);
        assert_int_equal(rig->view.mode, MODE_VISITOR);
    }
}

static void chatter_does_not_prolong_a_real_visit(void **state)
{
    struct rig *rig = rig_create(state, "attract.idle_seconds=10", NULL);
    rig_turn(rig, 5);
    for (int tick = 0; tick < 120; tick++) {
        rig_turn(rig, tick % 2 ? 1 : -1);
        rig_run(rig, 0.1);
    }
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    assert_true(rig_counted(rig));
}

static void a_fast_bouncy_turn_ends_where_a_clean_one_does(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_turn(rig, 20);
    const float clean = rig->view.target_temperature;
    rig = rig_create(state, NULL);
    for (int detent = 0; detent < 20; detent++) {
        const int trace[] = {1, -1, 1};
        for (int edge = 0; edge < 3; edge++)
            exhibit_handle(rig->exhibit,
                           &(struct event){rig->now += 300, EVENT_KNOB, .detents = trace[edge]});
    }
    rig_run(rig, 0);
    assert_int_equal(rig->view.mode, MODE_VISITOR);
    assert_near(rig->view.target_temperature, clean, 0.025);
}

static void a_wandering_potentiometer_is_nobody(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    for (int i = 0; i < 100; i++)
        rig_send(rig, (struct event){.kind = EVENT_KNOB_POSITION, .x = i % 2 ? 0.7f : 0.71f});
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    rig_send(rig, (struct event){.kind = EVENT_KNOB_POSITION, .x = 0.99f});
    rig_send(rig, (struct event){.kind = EVENT_KNOB_POSITION, .x = 1});
    assert_int_equal(rig->view.mode, MODE_VISITOR);
    assert_near(rig->view.target_temperature, 1.5, 1e-6);
}

static void the_push_button_changes_scene_softly(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_send(rig, (struct event){.kind = EVENT_PRESS});
    rig_send(rig, (struct event){.kind = EVENT_PRESS}); /* its bounce */
    assert_int_equal(rig->view.chosen_scene, SCENE_WATER);
    assert_int_equal(rig->view.scene, SCENE_CRYSTALS);
    rig_turn(rig, 48);
    for (int frame = 0; frame < 50; frame++) {
        const struct view before = rig->view;
        rig_run(rig, 0);
        assert_near(rig->view.fade, before.fade, 0.13);
        assert_true(rig->view.scene == before.scene || rig->view.fade == 0);
    }
    assert_int_equal(rig->view.scene, SCENE_WATER);
    assert_near(rig->view.target_temperature, 0.65, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_first_detent_takes_over_the_live_scene),
        rig_test(a_visitor_calls_off_the_tours_change_of_scene),
        rig_test(attract_returns_exactly_at_the_idle_deadline),
        rig_test(the_first_detent_back_from_either_end_acts),
        rig_test(the_knob_spends_its_travel_where_most_happens),
        rig_test(chatter_neither_holds_the_exhibit_nor_counts),
        rig_test(chatter_does_not_prolong_a_real_visit),
        rig_test(a_fast_bouncy_turn_ends_where_a_clean_one_does),
        rig_test(a_wandering_potentiometer_is_nobody),
        rig_test(the_push_button_changes_scene_softly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
