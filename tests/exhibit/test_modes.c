#include <math.h>

#include "app/physics/random.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static void set_order(struct rig *rig, double ordered_fraction, double seconds)
{
    rig->sample.stats.ordered_fraction = ordered_fraction;
    rig_run(rig, seconds);
}

static void the_tour_visits_every_scene_and_shows_touch(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    unsigned scenes = 0;
    unsigned touching = 0;
    for (int second = 0; scenes <= 1 || rig->view.scene != SCENE_CRYSTALS; second++) {
        assert_in_range(second, 0, 360);
        rig_run(rig, 1);
        scenes |= 1U << rig->view.scene;
        if (rig->view.caption == CAPTION_TOUCH && rig->view.fingers[0].ghost)
            touching += exhibit_drive(rig->exhibit, 0.02).finger_count;
    }
    assert_int_equal(__builtin_popcount(scenes), scene_list_usual().count);
    assert_true(touching >= 10);
    assert_false(rig_counted(rig));
}

static void without_a_tour_it_comes_home(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.scene=jar", "attract.tour=no", NULL);
    rig_tap(rig, CONTROL_SCENE + SCENE_DROPLETS);
    rig_run(rig, 100);
    for (int i = 0; i < 30; i++) {
        assert_int_equal(rig->view.scene, SCENE_JAR);
        rig_run(rig, 10);
    }
}

static void a_session_records_what_was_measured(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.languages=en, es, fr", NULL);
    rig_turn(rig, 48);
    set_order(rig, 0.03, 5);
    rig_tap(rig, CONTROL_LANGUAGE);
    set_order(rig, 0.8, 5);
    rig_send(rig, (struct event){.kind = EVENT_PRESS});
    rig_run(rig, 61);
    struct session session;
    assert_true(exhibit_take_session(rig->exhibit, &session));
    assert_near(time_seconds(session.length), 10, 0.1);
    assert_true(session.melted && session.froze && session.used_knob && session.used_touch);
    assert_int_equal(session.scenes, 1U << SCENE_CRYSTALS | 1U << SCENE_WATER);
    assert_int_equal(session.languages, 3);

    rig_turn(rig, 48);
    rig_run(rig, 61);
    assert_true(exhibit_take_session(rig->exhibit, &session));
    assert_false(session.melted || session.froze || session.used_touch);
    assert_false(rig_counted(rig));
}

static void set_biggest(struct rig *rig, double share, double seconds)
{
    rig->sample.grains.biggest = share;
    rig_run(rig, seconds);
}

static void the_challenge_is_set_and_won_by_measurement(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_turn(rig, 48);
    set_order(rig, 0.03, 4);
    assert_int_equal(rig->view.grains, 0);
    rig_turn(rig, -48);
    set_order(rig, 0.8, 4);
    assert_int_equal(rig->view.caption, CAPTION_YOU_MADE);
    assert_int_equal(rig->view.caption_number, 20);
    rig->sample.grains.count = 21; /* the result is latched, and goes once it is not so */
    rig_run(rig, 1);
    assert_int_equal(rig->view.caption_number, 20);
    rig->sample.grains.count = 9;
    rig_run(rig, 0.5);
    assert_int_not_equal(rig->view.caption, CAPTION_YOU_MADE);
    assert_int_equal(rig->view.result.crystals, 20);
    rig_run(rig, 3);
    assert_int_equal(rig->view.caption, CAPTION_CHALLENGE);

    set_biggest(rig, 0.9, 20); /* no luck wins it for somebody who does nothing */
    assert_int_equal(rig->view.caption, CAPTION_TO_THE_ZONE);
    set_biggest(rig, 0.27, 5);
    const double usual_rate = exhibit_step_rate(rig->exhibit);
    while (!rig->view.challenge.in_zone)
        rig_turn(rig, 1);
    rig_run(rig, 3);
    assert_int_equal(rig->view.caption, CAPTION_CHALLENGE_HINT);
    assert_near(rig->view.challenge.share, 0.27, 0.005);
    rig_run(rig, 10);
    assert_int_equal(rig->view.caption, CAPTION_TIME_LAPSE);
    assert_between(exhibit_step_rate(rig->exhibit), 2 * usual_rate, 6 * usual_rate);
    rig->sample.strained = true;
    rig_run(rig, 10);
    assert_near(exhibit_step_rate(rig->exhibit), usual_rate, 0);
    set_biggest(rig, 0.7, 2);
    assert_int_equal(rig->view.caption, CAPTION_CHALLENGE_WON);
}

static void closing_waits_for_the_visitor_and_input_wakes_it(void **state)
{
    struct rig *rig = rig_create(state, "attract.wake_minutes=2", NULL);
    rig_turn(rig, 5);
    exhibit_set_open(rig->exhibit, false);
    rig_run(rig, 59);
    assert_int_equal(rig->view.mode, MODE_VISITOR);
    rig_run(rig, 2);
    assert_int_equal(rig->view.mode, MODE_CLOSED);
    assert_true(exhibit_step_rate(rig->exhibit) == 0);

    rig_tap(rig, CONTROL_SCENE + SCENE_JAR);
    assert_int_equal(rig->view.mode, MODE_VISITOR);
    assert_int_equal(rig->view.chosen_scene, SCENE_CRYSTALS);
    rig_run(rig, 119);
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    rig_run(rig, 2);
    assert_int_equal(rig->view.mode, MODE_CLOSED);
}

static void set_up_ends_the_visit_and_shuts_out_input(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_turn(rig, 5);
    exhibit_set_setup(rig->exhibit, true);
    assert_true(rig_counted(rig));
    rig_tap(rig, CONTROL_SCENE + SCENE_JAR);
    assert_int_equal(rig->view.mode, MODE_SETUP);
    exhibit_set_setup(rig->exhibit, false);
    rig_run(rig, 1);
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    assert_int_equal(rig->view.scene, SCENE_CRYSTALS);
}

static void only_a_new_make_up_or_shape_restarts_the_scene(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_turn(rig, 48);
    const struct box wide = rig->view.box;
    assert_true(settings_set(&rig->settings, "scene.crystals.max_temperature=1.25"));
    assert_true(settings_set(&rig->settings, "exhibit.calm=yes"));
    exhibit_configure(rig->exhibit, &rig->settings, 1280, 720);
    rig_run(rig, 2);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, 1);
    assert_near(exhibit_step_rate(rig->exhibit), 240, 1e-6);

    exhibit_configure(rig->exhibit, &rig->settings, 1080, 1920);
    rig_run(rig, 3);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, 2);
    assert_true(rig->view.box.height > rig->view.box.width);
    assert_near(rig->view.box.width * rig->view.box.height, wide.width * wide.height, 1e-6);
    assert_near(rig->view.target_temperature, 1.25, 1e-6);

    assert_true(settings_set(&rig->settings, "simulation.atoms=100000"));
    exhibit_configure(rig->exhibit, &rig->settings, 1080, 1920);
    rig_run(rig, 3);
    assert_int_equal(rig->view.atom_count, 100000);
}

static void every_allowed_scene_can_be_simulated(void **state)
{
    const struct rig *rig = rig_create(state, NULL);
    uint64_t random = random_mix(5);
    for (unsigned trial = 0; trial < 600; trial++) {
        struct scene scene = scene_get(&rig->settings, trial % SCENE_COUNT);
        scene.settings.atoms = 200 + (int)(3000 * pow(random_uniform(&random), 4));
        scene.settings.density = 0.02 + 0.93 * random_uniform(&random);
        scene.settings.walls = trial % 2;
        scene.settings.gravity = scene.settings.walls ? 0.1 : 0;
        const struct scene_start start =
            scene_plan_start(&scene, pow(200, 2 * random_uniform(&random) - 1), 1);
        struct system system = scene_start_atoms(&start);
        assert_true(system_check(&system));
        system_finish(&system);
    }
}

static struct event random_event(uint64_t *random)
{
    struct event event = {.kind = (enum event_kind)(random_uniform(random) * 7)};
    event.detents = (int)(random_uniform(random) * 21) - 10;
    event.finger = (int)(random_uniform(random) * 40);
    event.x = (float)(random_uniform(random) * 1.2 - 0.1);
    event.y = random_uniform(random) < 0.01 ? NAN : (float)random_uniform(random);
    return event;
}

static void no_input_leaves_the_exhibit_or_makes_it_flicker(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.languages=en, ar", NULL);
    uint64_t random = random_mix(11);
    time_us recoloured = 0;
    time_us restarted = 0;
    for (int frame = 0; frame < 50 * 3600; frame++) {
        const enum scene_colouring colouring = rig->view.colouring;
        const unsigned language = rig->view.language;
        const uint64_t serial = exhibit_scene_start(rig->exhibit)->serial;
        rig_send(rig, random_event(&random));
        const struct view *view = &rig->view;
        assert_true(view->mode == MODE_VISITOR || view->mode == MODE_ATTRACT);
        const struct scene_settings *range = &rig->settings.scene[view->chosen_scene];
        assert_between(view->target_temperature, range->min_temperature - 1e-4,
                       range->max_temperature + 1e-4);
        assert_true(view->language < 2);
        const struct drive drive = exhibit_drive(rig->exhibit, 0.02);
        for (unsigned i = 0; i < drive.finger_count; i++) {
            const double reach = drive.fingers[i].radius;
            assert_between(drive.fingers[i].x, -reach, view->box.width + reach);
            assert_between(drive.fingers[i].y, -reach, view->box.height + reach);
        }
        if (exhibit_scene_start(rig->exhibit)->serial != serial) {
            assert_true(rig->now - restarted > SECONDS(0.7));
            restarted = rig->now;
        } else if (view->mode == MODE_VISITOR &&
                   (view->colouring != colouring || view->language != language)) {
            assert_true(rig->now - recoloured > SECONDS(1.0 / 3));
            recoloured = rig->now;
        }
    }
    rig_run(rig, 61);
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(the_tour_visits_every_scene_and_shows_touch),
        rig_test(without_a_tour_it_comes_home),
        rig_test(a_session_records_what_was_measured),
        rig_test(the_challenge_is_set_and_won_by_measurement),
        rig_test(closing_waits_for_the_visitor_and_input_wakes_it),
        rig_test(set_up_ends_the_visit_and_shuts_out_input),
        rig_test(only_a_new_make_up_or_shape_restarts_the_scene),
        rig_test(every_allowed_scene_can_be_simulated),
        rig_test(no_input_leaves_the_exhibit_or_makes_it_flicker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
