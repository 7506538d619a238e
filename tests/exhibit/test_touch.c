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
                  (struct point){0.12f + 0.06f * (float)finger, 0.6f});
    const struct drive drive = exhibit_drive(rig->exhibit, 0.02);
    assert_int_equal(rig->view.finger_count, MAX_FINGERS);
    assert_int_equal(drive.finger_count, MAX_FINGERS);
    for (int finger = 0; finger < MAX_FINGERS; finger++)
        assert_near(screen_x(rig, drive.fingers[finger]), 0.12 + 0.06 * finger, 0.002);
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

static void a_curator_chooses_the_first_tool_in_new_words_or_old(void **state)
{
    static const char *const words[TOOL_COUNT][3] = {
        {"flame", "heat", "Heat"}, {"ice", "cool", "COOL"}, {"hand", "push", "attract"}};
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        for (int i = 0; i < 3; i++) {
            g_autofree char *setting = g_strconcat("touch.tool=", words[tool][i], NULL);
            struct rig *rig = rig_create(state, setting, NULL);
            assert_int_equal(rig->view.tool, tool);
            rig_tap(rig, CONTROL_TOOL + (tool + 1) % TOOL_COUNT);
            assert_int_equal(rig->view.tool, (tool + 1) % TOOL_COUNT);
            exhibit_end_session(rig->exhibit);
            rig_turn(rig, 2);
            assert_int_equal(rig->view.tool, tool);
        }
}

static void a_finger_its_marks_and_its_ring_keep_their_tool(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, (struct point){0.4f, 0.5f});
    rig_tap(rig, CONTROL_TOOL + TOOL_ICE);
    rig_touch(rig, EVENT_TOUCH_DOWN, 1, (struct point){0.6f, 0.5f});
    rig_tap(rig, CONTROL_TOOL + TOOL_HAND);
    rig_touch(rig, EVENT_TOUCH_MOVE, 0, (struct point){0.3f, 0.5f});
    rig_touch(rig, EVENT_TOUCH_MOVE, 1, (struct point){0.7f, 0.5f});
    assert_int_equal(rig->view.fingers[0].tool, TOOL_FLAME);
    assert_int_equal(rig->view.fingers[1].tool, TOOL_ICE);
    for (int lifted = 0; lifted <= 2; lifted++) {
        const struct drive drive = exhibit_drive(rig->exhibit, 0.02);
        assert_in_range(drive.finger_count, 4, MAX_FINGERS);
        for (unsigned i = 0; i < drive.finger_count; i++)
            assert_true(screen_x(rig, drive.fingers[i]) < 0.5 ? drive.fingers[i].temperature > 1.5
                                                              : drive.fingers[i].temperature < 0.2);
        rig_touch(rig, EVENT_TOUCH_UP, lifted, middle);
    }
    assert_in_range(rig->view.lifted_count, 2, MAX_FINGERS);
    for (unsigned i = 0; i < rig->view.lifted_count; i++)
        assert_int_equal(rig->view.lifted[i].tool,
                         rig->view.lifted[i].place.x < 0.5 ? TOOL_FLAME : TOOL_ICE);
}

static void a_grip_reaches_a_finger_that_jumps_and_ends_when_it_lifts(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.scene=jar", "touch.tool=hand", NULL);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, (struct point){0.3f, 0.6f});
    rig_touch(rig, EVENT_TOUCH_MOVE, 0, (struct point){0.7f, 0.6f});
    struct finger last = exhibit_drive(rig->exhibit, 0.02).fingers[0];
    for (int frame = 0; frame < 250; frame++) {
        rig_run(rig, 0);
        const struct finger next = exhibit_drive(rig->exhibit, 0.02).fingers[0];
        /* The disc moves just as it drags the atoms, or it would lose them. */
        assert_near(next.x - last.x, (next.vx + last.vx) / 2 * 0.02 * 25, 0.01);
        assert_between(screen_x(rig, next), 0.3, 0.705);
        last = next;
    }
    assert_near(screen_x(rig, last), 0.7, 0.002);
    rig_touch(rig, EVENT_TOUCH_UP, 0, middle);
    assert_int_equal(acting_fingers(rig), 0);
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
        rig_test(a_curator_chooses_the_first_tool_in_new_words_or_old),
        rig_test(a_finger_its_marks_and_its_ring_keep_their_tool),
        rig_test(a_grip_reaches_a_finger_that_jumps_and_ends_when_it_lifts),
        rig_test(a_stuck_finger_neither_holds_the_exhibit_nor_counts),
        rig_test(stuck_fingers_take_no_visitors_place),
        rig_test(a_drip_that_taps_one_place_is_given_up_on),
        rig_test(a_cancelled_finger_stops_acting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
