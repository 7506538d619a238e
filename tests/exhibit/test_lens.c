/* The magnifier: how it follows an atom, and how it is dragged. */
#include "app/visitor/exhibit/ease.h"
#include "app/visitor/exhibit/lens.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

static const struct box box = {40, 20, false};

static void it_holds_still_for_a_tremble_and_follows_a_flight(G_GNUC_UNUSED void **state)
{
    struct magnifier lens = {0};
    for (int frame = 0; frame < 200; frame++)
        magnifier_follow(&lens, box, &(struct tag){.place = {10 + 0.2f * sinf((float)frame), 10}},
                         0.02);
    assert_near(lens.centre.x, 10, 1e-4);

    for (int frame = 0; frame < 400; frame++)
        magnifier_follow(&lens, box,
                         &(struct tag){.place = {fmodf(10 + 0.5f * (float)frame, 40), 10}}, 0.02);
    const struct point atom = lens.trail[lens.trail_count - 1];
    assert_true(atom.x < lens.radius - 0.5);
    assert_near(fmod(lens.centre.x + atom.x, 40), fmod(10 + 0.5 * 399, 40), 1e-3);
    for (uint32_t i = 1; i < lens.trail_count; i++)
        assert_near(point_distance(lens.trail[i], lens.trail[i - 1]), 0.5, 1e-3);
    assert_between(lens.veil, 0.9, 1);
}

static void an_atom_that_drifts_with_its_neighbours_leaves_no_trail(G_GNUC_UNUSED void **state)
{
    struct magnifier lens = {0};
    for (int frame = 0; frame < 400; frame++) {
        const struct tag tag = {.place = {fmodf(0.5f * (float)frame, 40), 10}, .drift = {0.5f, 0}};
        magnifier_follow(&lens, box, &tag, 0.02);
    }
    assert_near(point_distance(lens.trail[0], lens.trail[TRAIL_POINTS - 1]), 0, 1e-2);
    assert_between(lens.veil, 0, 0.01);
}

static struct point lens_place(const struct rig *rig)
{
    const struct point centre = rect_centre(lens_rect(&rig->layout, rig->view.lens_shift));
    return (struct point){centre.x / rig->layout.width, centre.y / rig->layout.height};
}

static struct point ring_place(const struct rig *rig)
{
    return layout_from_box(&rig->layout, rig->view.box, rig->view.magnifier.centre);
}

/* Tags an atom just where one is asked for. */
static void obey(struct rig *rig)
{
    const struct tag_order order = exhibit_tag_order(rig->exhibit);
    rig->sample.tag = (struct tag){order.serial, order.serial, .place = order.place};
    rig_run(rig, 2);
}

static void drag(struct rig *rig, struct point from, struct point to)
{
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, from);
    rig_touch(rig, EVENT_TOUCH_MOVE, 0, to);
    rig_run(rig, 0.4);
    assert_int_equal(exhibit_drive(rig->exhibit, 0.02).finger_count, 0);
    assert_near(point_distance(ring_place(rig), to), 0, 0.002);
    rig_touch(rig, EVENT_TOUCH_UP, 0, to);
    obey(rig);
    assert_near(point_distance(ring_place(rig), to), 0, 0.002);
    assert_int_equal(rig->view.magnifier.atom, rig->sample.tag.index);
}

static void lens_and_ring_are_dragged_heat_nothing_and_go_home(void **state)
{
    static const char *const languages[] = {"exhibit.languages=en", "exhibit.languages=ar"};
    for (size_t i = 0; i < G_N_ELEMENTS(languages); i++) {
        struct rig *rig = rig_create(state, languages[i], NULL);
        const struct point home = lens_place(rig), first = {0.45f, 0.4f}, second = {0.2f, 0.6f};
        drag(rig, home, first);
        assert_near(point_distance(lens_place(rig), first), 0, 0.002);

        /* The atom wanders out from under the lens. */
        rig->sample.tag.place.x += 50;
        rig_run(rig, 2);
        drag(rig, ring_place(rig), second);
        assert_near(point_distance(lens_place(rig), first), 0, 0.002);

        rig_touch(rig, EVENT_TOUCH_DOWN, 1, home);
        assert_int_equal(rig->view.finger_count, 1);
        rig_touch(rig, EVENT_TOUCH_UP, 1, home);
        exhibit_end_session(rig->exhibit);
        rig_run(rig, 0);
        obey(rig);
        assert_near(point_distance(lens_place(rig), home), 0, 0.002);
        assert_near(point_distance(rig->view.magnifier.centre,
                                   magnifier_home(exhibit_scene_start(rig->exhibit))),
                    0, 0.01);
    }
}

static void a_tap_changes_nothing_and_the_first_finger_keeps_the_lens(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    const struct point home = lens_place(rig);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, home);
    rig_touch(rig, EVENT_TOUCH_DOWN, 1, home);
    rig_touch(rig, EVENT_TOUCH_MOVE, 1, (struct point){0.3f, 0.3f});
    rig_run(rig, 0.5);
    assert_int_equal(exhibit_drive(rig->exhibit, 0.02).finger_count, 0);
    rig_touch(rig, EVENT_TOUCH_UP, 0, home);
    assert_near(point_distance(lens_place(rig), home), 0, 1e-6);
    assert_int_equal(exhibit_tag_order(rig->exhibit).serial, 0);
}

static void it_cannot_be_dragged_out_of_sight(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    rig_touch(rig, EVENT_TOUCH_DOWN, 0, lens_place(rig));
    for (int move = 0; move < 100; move++) {
        rig_touch(rig, EVENT_TOUCH_MOVE, 0,
                  (struct point){(float)g_rand_int_range(random, 0, 3) / 2,
                                 (float)g_rand_int_range(random, 0, 3) / 2});
        rig_run(rig, g_rand_double(random));
        const struct rect lens = lens_rect(&rig->layout, rig->view.lens_shift);
        assert_between(lens.x, 0, rig->layout.viewport.width - lens.width);
        assert_between(lens.y, 0, rig->layout.viewport.height - lens.height);
        assert_between(rig->view.magnifier.centre.x, 0, rig->view.box.width + 1e-3);
        assert_between(rig->view.magnifier.centre.y, 0, rig->view.box.height + 1e-3);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_holds_still_for_a_tremble_and_follows_a_flight),
        cmocka_unit_test(an_atom_that_drifts_with_its_neighbours_leaves_no_trail),
        rig_test(lens_and_ring_are_dragged_heat_nothing_and_go_home),
        rig_test(a_tap_changes_nothing_and_the_first_finger_keeps_the_lens),
        rig_test(it_cannot_be_dragged_out_of_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
