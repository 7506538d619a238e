/* The ways back, as the exhibit asks for them. tests/scenarios/test_shelf.c has real atoms. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum blow { BLOW_QUENCH, BLOW_THERMOMETER, BLOW_SCENE, BLOW_PUSH, BLOWS };

static void make_crystals(struct rig *rig)
{
    rig_turn(rig, 48);
    rig_melt(rig);
    rig_turn(rig, -40);
    rig_freeze(rig);
    rig_run(rig, 6);
}

static struct rig *with_crystals(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    make_crystals(rig);
    return rig;
}

static enum scene_id scene_after(const struct rig *rig, enum blow blow)
{
    const struct scene_list *scenes = &rig->settings.exhibit_scenes;
    const enum scene_id next = scene_list_after(scenes, rig->view.chosen_scene);
    return blow == BLOW_PUSH ? next : scene_list_after(scenes, next);
}

/* One tap or push, and what the atoms then do. */
static void strike(struct rig *rig, enum blow blow)
{
    const struct point hot = layout_level_place(&rig->layout, 0.95f);
    if (blow == BLOW_THERMOMETER) {
        rig_touch(rig, EVENT_TOUCH_DOWN, 0, hot);
        rig_touch(rig, EVENT_TOUCH_UP, 0, hot);
    } else if (blow == BLOW_PUSH) {
        rig_send(rig, (struct event){.kind = EVENT_PRESS});
    } else {
        rig_tap(rig, blow == BLOW_QUENCH ? CONTROL_QUENCH : CONTROL_SCENE + scene_after(rig, blow));
    }
    rig_run(rig, 0.1);
    if (blow <= BLOW_THERMOMETER)
        rig_melt(rig);
}

static uint64_t running_snapshot(const struct rig *rig)
{
    return exhibit_scene_start(rig->exhibit)->snapshot.id;
}

static void undo_brings_back_the_crystals_whatever_is_tapped_meanwhile(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int trial = 0; trial < 60; trial++) {
        struct rig *rig = with_crystals(state);
        const struct view made = rig->view;
        strike(rig, trial % BLOWS);
        rig_run(rig, 0.5);
        const uint64_t kept = rig->view.undo.photo.id;
        assert_true(rig->view.undo.offered && kept);
        for (int blows = trial / BLOWS % 5; blows > 0; blows--) {
            const enum blow blow = g_rand_int_range(random, 0, BLOWS);
            if (blow >= BLOW_SCENE && scene_after(rig, blow) == made.scene)
                continue; /* that is the other way back */
            strike(rig, blow);
            rig_run(rig, g_rand_double_range(random, 0, 2));
            if (g_rand_boolean(random))
                rig_freeze(rig);
        }
        rig_tap(rig, CONTROL_UNDO);
        rig_tap(rig, CONTROL_UNDO);
        rig_run(rig, 0.5);
        rig_tap(rig, CONTROL_UNDO);
        assert_int_equal(exhibit_drive(rig->exhibit, 0.02).finger_count, 0);
        rig_run(rig, 1);
        assert_int_equal(running_snapshot(rig), kept);
        assert_true(rig->view.scene == made.scene && !rig->view.undo.offered);
        assert_near(rig->view.target_temperature, made.target_temperature, 0);
    }
}

static void nothing_is_offered_for_what_nobody_made_or_nothing_harmed(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    strike(rig, BLOW_QUENCH);
    assert_false(rig->view.undo.offered);
    rig_touch(rig, EVENT_TOUCH_DOWN, 1, layout_centre(&rig->layout, CONTROL_UNDO));
    assert_int_equal(rig->view.finger_count, 1);

    rig = with_crystals(state);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, layout_level_place(&rig->layout, 0.35f));
    rig_run(rig, 5);
    assert_false(rig->view.undo.offered);
}

static void undo_can_be_undone_if_somebody_grew_crystals_since(void **state)
{
    struct rig *rig = with_crystals(state);
    strike(rig, BLOW_QUENCH);
    const uint64_t first = rig->view.undo.photo.id;
    make_crystals(rig);
    rig_tap(rig, CONTROL_UNDO);
    rig_run(rig, 2);
    const uint64_t second = rig->view.undo.photo.id;
    assert_true(running_snapshot(rig) == first && rig->view.undo.offered && second != first);
    rig_tap(rig, CONTROL_UNDO);
    rig_run(rig, 2);
    assert_int_equal(running_snapshot(rig), second);
}

static void a_crystal_grown_by_one_tap_in_the_zone_is_kept_too(void **state)
{
    struct rig *rig = with_crystals(state);
    strike(rig, BLOW_QUENCH);
    const uint64_t mosaic = rig->view.undo.photo.id;
    rig_run(rig, 3);
    rig_freeze(rig);
    rig_run(rig, 14);
    const struct challenge *challenge = &rig->view.challenge;
    const struct point zone =
        layout_level_place(&rig->layout, (challenge->zone_low + challenge->zone_high) / 2);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, zone);
    rig_touch(rig, EVENT_TOUCH_UP, 0, zone);
    rig->sample.grains.biggest = 0.8;
    rig_run(rig, 15);
    assert_true(challenge->state == CHALLENGE_WON && rig->view.undo.photo.id == mosaic);
    strike(rig, BLOW_QUENCH);
    assert_true(rig->view.undo.offered && rig->view.undo.photo.id != mosaic);
}

static void the_offer_lasts_a_minute_and_a_half(void **state)
{
    struct rig *rig = rig_create(state, "attract.idle_seconds=600", NULL);
    make_crystals(rig);
    strike(rig, BLOW_SCENE);
    rig_run(rig, 89);
    assert_true(rig->view.undo.offered);
    rig_run(rig, 2);
    assert_true(!rig->view.undo.offered && !rig->view.undo.photo.id);
}

static void pushing_round_the_scenes_comes_back_to_the_same_atoms(void **state)
{
    static const double pauses[] = {0.05, 0.2, 0.6, 3};
    for (size_t i = 0; i < G_N_ELEMENTS(pauses); i++) {
        struct rig *rig = with_crystals(state);
        const float target = rig->view.target_temperature;
        for (int scene = 0; scene < rig->settings.exhibit_scenes.count; scene++) {
            rig_send(rig, (struct event){.kind = EVENT_PRESS});
            rig_run(rig, pauses[i]);
        }
        rig_run(rig, 2);
        assert_true(running_snapshot(rig) && !rig->view.undo.offered);
        assert_near(rig->view.target_temperature, target, 0);
    }
}

static void a_script_a_new_visit_and_a_new_shape_all_start_afresh(void **state)
{
    for (int cause = 0; cause < 3; cause++) {
        struct rig *rig = with_crystals(state);
        strike(rig, BLOW_PUSH);
        rig_run(rig, 1);
        if (cause == 0)
            exhibit_obey(rig->exhibit,
                         &(struct script_command){rig->now, SCRIPT_SCENE, SCENE_CRYSTALS, 0});
        else if (cause == 1)
            exhibit_end_session(rig->exhibit);
        else
            exhibit_configure(rig->exhibit, &rig->settings, 1080, 1920);
        exhibit_obey(rig->exhibit, &(struct script_command){rig->now, SCRIPT_CONTROL,
                                                            CONTROL_SCENE + SCENE_CRYSTALS, 0});
        rig_run(rig, 2);
        assert_true(rig->view.scene == SCENE_CRYSTALS && !running_snapshot(rig) &&
                    !rig->view.undo.offered);
    }
}

static void a_snapshot_that_was_lost_is_not_promised(void **state)
{
    struct rig *rig = with_crystals(state);
    strike(rig, BLOW_QUENCH);
    exhibit_lose_snapshot(rig->exhibit, rig->view.undo.photo.id);
    rig_run(rig, 0);
    assert_false(rig->view.undo.offered);
}

static void results_are_the_visitors_own_and_go_with_them(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_melt(rig);
    rig_freeze(rig);
    rig_tap(rig, CONTROL_COLOURING);
    rig_run(rig, 8);
    assert_near(rig->view.results.presence, 0, 0);

    make_crystals(rig);
    const struct view_card fast = rig->view.results.cards[COOLED_FAST];
    assert_true(fast.photo.id && !rig->view.results.cards[COOLED_SLOWLY].photo.id);
    assert_int_equal(fast.crystals, 20);
    const struct point middle = rect_centre(rig->layout.results);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0,
              (struct point){middle.x / rig->layout.width, middle.y / rig->layout.height});
    assert_int_equal(exhibit_drive(rig->exhibit, 0.02).finger_count, 0);

    for (int pushes = 1; pushes <= rig->settings.exhibit_scenes.count; pushes++) {
        strike(rig, BLOW_PUSH);
        rig_run(rig, 2);
        assert_near(rig->view.results.presence, pushes == rig->settings.exhibit_scenes.count, 0);
    }
    assert_int_equal(rig->view.results.cards[COOLED_FAST].photo.id, fast.photo.id);
    exhibit_end_session(rig->exhibit);
    rig_run(rig, 1);
    assert_true(rig->view.results.presence == 0 && !rig->view.results.cards[COOLED_FAST].photo.id);
}

static void holding_still_in_a_challenge_keeps_the_visit_and_undo_brings_it_back(void **state)
{
    struct rig *rig = with_crystals(state);
    rig_run(rig, 8);
    exhibit_obey(rig->exhibit, &(struct script_command){rig->now, SCRIPT_TEMPERATURE, 0, 0.65});
    rig_run(rig, 139);
    assert_true(rig->view.mode == MODE_VISITOR && !rig->view.prompt.asking);
    const struct challenge challenge = rig->view.challenge;
    assert_int_equal(challenge.state, CHALLENGE_OPEN);
    strike(rig, BLOW_SCENE);
    rig_run(rig, 2);
    assert_int_equal(rig->view.challenge.state, CHALLENGE_UNSET);
    rig_tap(rig, CONTROL_UNDO);
    rig_run(rig, 0.3);
    assert_true(rig->view.challenge.state == CHALLENGE_OPEN &&
                rig->view.challenge.goal == challenge.goal);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(undo_brings_back_the_crystals_whatever_is_tapped_meanwhile),
        rig_test(nothing_is_offered_for_what_nobody_made_or_nothing_harmed),
        rig_test(undo_can_be_undone_if_somebody_grew_crystals_since),
        rig_test(a_crystal_grown_by_one_tap_in_the_zone_is_kept_too),
        rig_test(the_offer_lasts_a_minute_and_a_half),
        rig_test(pushing_round_the_scenes_comes_back_to_the_same_atoms),
        rig_test(a_script_a_new_visit_and_a_new_shape_all_start_afresh),
        rig_test(a_snapshot_that_was_lost_is_not_promised),
        rig_test(results_are_the_visitors_own_and_go_with_them),
        rig_test(holding_still_in_a_challenge_keeps_the_visit_and_undo_brings_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
