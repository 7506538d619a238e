#include "tests/support/rig.h"
#include "tests/support/test.h"

static const struct point middle = {0.5f, 0.5f};

static unsigned acting_fingers(const struct rig *rig)
{
    return exhibit_drive(rig->exhibit, 0.02).finger_count;
}

static double screen_x(const struct rig *rig, struct finger finger)
{
    const struct point place = {(float)finger.x, (float)finger.y};
    return layout_from_box(&rig->layout, rig->view.box, place).x;
}

static void touch_alone_works_every_control(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.languages=en, es", NULL);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, layout_level_place(&rig->layout, 0.25f));
    assert_near(rig->view.target_level, 0.25, 0.01);
    /* A drag that strays over the atoms still holds the thermometer, and heats none of them. */
    rig_touch(rig, EVENT_TOUCH_MOVE, 0, (struct point){1, 0.3f});
    assert_near(rig->view.target_temperature, 1.5, 1e-6);
    assert_int_equal(acting_fingers(rig), 0);
    rig_touch(rig, EVENT_TOUCH_UP, 0, middle);

    rig_melt(rig);
    rig_tap(rig, CONTROL_QUENCH);
    assert_near(rig->view.target_temperature, 0.05, 1e-6);
    assert_true(rig->view.pressed & 1U << CONTROL_QUENCH);
    rig_tap(rig, CONTROL_COLOURING);
    assert_int_equal(rig->view.colouring, COLOURING_SPEED);
    rig_tap(rig, CONTROL_LANGUAGE);
    assert_int_equal(rig->view.language, 1);
    rig_tap(rig, CONTROL_SCENE + SCENE_DROPLETS);
    rig_run(rig, 1);
    assert_int_equal(rig->view.scene, SCENE_DROPLETS);
    assert_int_equal(rig->view.language, 1);
    rig_run(rig, 60);
    assert_int_equal(rig->view.language, 0);
}

static void ten_fingers_act_where_they_are(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    for (int finger = 0; finger < 14; finger++)
        rig_touch(rig, EVENT_TOUCH_DOWN, 1000 * finger,
                  (struct point){0.05f + 0.06f * (float)finger, 0.6f});
    const struct drive drive = exhibit_drive(rig->exhibit, 0.02);
    assert_int_equal(rig->view.finger_count, MAX_FINGERS);
    assert_int_equal(drive.finger_count, MAX_FINGERS);
    for (int finger = 0; finger < MAX_FINGERS; finger++)
        assert_near(screen_x(rig, drive.fingers[finger]), 0.05 + 0.06 * finger, 0.002);
}

static void a_swipe_within_one_frame_leaves_an_unbroken_track(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    const struct event swipe[] = {{rig->now, EVENT_TOUCH_DOWN, .x = 0.4f, .y = 0.5f},
                                  {rig->now, EVENT_TOUCH_MOVE, .x = 0.6f, .y = 0.5f},
                                  {rig->now, EVENT_TOUCH_UP, .x = 0.6f, .y = 0.5f}};
    for (size_t i = 0; i < G_N_ELEMENTS(swipe); i++)
        exhibit_handle(rig->exhibit, &swipe[i]);
    rig_run(rig, 0);
    const struct drive drive = exhibit_drive(rig->exhibit, 0.02);
    assert_near(screen_x(rig, drive.fingers[0]), 0.6, 0.002);
    assert_near(screen_x(rig, drive.fingers[drive.finger_count - 1]), 0.4, 0.002);
    for (unsigned i = 1; i < drive.finger_count; i++)
        assert_between(drive.fingers[i - 1].x - drive.fingers[i].x, 0,
                       1.5 * drive.fingers[i].radius);
    rig_run(rig, 0.5);
    assert_int_equal(acting_fingers(rig), 0);
}

static struct finger finger_of(void **state, const char *tool)
{
    struct rig *rig = rig_create(state, tool, NULL);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, middle);
    return exhibit_drive(rig->exhibit, 0.02).fingers[0];
}

static void a_curator_chooses_what_fingers_do(void **state)
{
    assert_true(finger_of(state, "touch.tool=heat").temperature > 1.5);
    assert_true(finger_of(state, "touch.tool=cool").temperature < 0.1);
    assert_true(finger_of(state, "touch.tool=push").force > 0);
    assert_true(finger_of(state, "touch.tool=attract").force > 0);
}

static void a_stuck_finger_neither_holds_the_exhibit_nor_counts(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, middle);
    for (int frame = 0; frame < 800; frame++)
        rig_touch(rig, EVENT_TOUCH_MOVE, 0,
                  (struct point){0.5f + 0.003f * (float)(frame % 3), 0.5f});
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    rig_touch(rig, EVENT_TOUCH_UP, 0, middle);
    rig_run(rig, 100);
    assert_false(rig_counted(rig));
}

static void stuck_fingers_take_no_visitors_place(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    for (int finger = 0; finger < 50; finger++)
        rig_touch(rig, EVENT_TOUCH_DOWN, finger, (struct point){0.02f * (float)finger, 0.7f});
    rig_run(rig, 16);
    rig_touch(rig, EVENT_TOUCH_DOWN, 50, middle);
    assert_int_equal(rig->view.finger_count, 1);
    assert_near(rig->view.fingers[0].place.y, 0.5, 1e-6);
}

static void a_drip_that_taps_one_place_is_given_up_on(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    for (int tap = 0; tap < 120; tap++) {
        rig_tap(rig, CONTROL_QUENCH);
        rig_run(rig, 1);
    }
    assert_int_equal(rig->view.mode, MODE_ATTRACT);
    rig_turn(rig, 48);
    rig_melt(rig);
    rig_tap(rig, CONTROL_QUENCH);
    assert_near(rig->view.target_temperature, 0.05, 1e-6);
}

static void a_cancelled_finger_stops_acting(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, middle);
    rig_touch(rig, EVENT_TOUCH_CANCEL, 0, middle);
    rig_touch(rig, EVENT_TOUCH_MOVE, 0, (struct point){0.2f, 0.2f});
    rig_run(rig, 0.5);
    assert_int_equal(acting_fingers(rig), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        rig_test(touch_alone_works_every_control),
        rig_test(ten_fingers_act_where_they_are),
        rig_test(a_swipe_within_one_frame_leaves_an_unbroken_track),
        rig_test(a_curator_chooses_what_fingers_do),
        rig_test(a_stuck_finger_neither_holds_the_exhibit_nor_counts),
        rig_test(stuck_fingers_take_no_visitors_place),
        rig_test(a_drip_that_taps_one_place_is_given_up_on),
        rig_test(a_cancelled_finger_stops_acting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
