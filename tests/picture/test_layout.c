#include <math.h>

#include "app/visitor/exhibit/layout.h"
#include "tests/support/test.h"

static bool overlap(struct rect a, struct rect b)
{
    return fminf(a.x + a.width, b.x + b.width) > fmaxf(a.x, b.x) &&
           fminf(a.y + a.height, b.y + b.height) > fmaxf(a.y, b.y);
}

static void assert_inside(struct rect inner, struct rect outer)
{
    assert_true(inner.width > 0 && inner.height > 0);
    assert_between(inner.x, outer.x - 0.01, outer.x + outer.width - inner.width + 0.01);
    assert_between(inner.y, outer.y - 0.01, outer.y + outer.height - inner.height + 0.01);
}

static void assert_same(struct rect a, struct rect b)
{
    assert_true(a.x == b.x && a.y == b.y && a.width == b.width && a.height == b.height);
}

static void check_controls(const struct layout *layout, unsigned scenes)
{
    const struct rect panels[] = {layout->undo, layout_results(layout, 1), layout->results,
                                  layout->prompt};
    for (size_t i = 0; i < G_N_ELEMENTS(panels); i++) {
        assert_inside(panels[i], layout->viewport);
        assert_false(overlap(panels[i], layout->rail));
    }
    assert_false(overlap(panels[0], panels[1]));
    assert_false(overlap(panels[0], layout->lens) || overlap(panels[1], layout->lens));
    for (enum control control = CONTROL_ATOMS; control < CONTROL_COUNT; control++) {
        const struct rect rect = layout->controls[control];
        if (control == CONTROL_UNDO || control >= CONTROL_SCENE + (scenes > 1 ? scenes : 0)) {
            assert_true(rect.width == 0);
            continue;
        }
        assert_true(fminf(rect.width, rect.height) >= 5.5f * layout->unit);
        const bool is_tool = control >= CONTROL_TOOL && control < CONTROL_TOOL + TOOL_COUNT;
        assert_inside(rect,
                      control == CONTROL_ATOMS || is_tool ? layout->viewport : layout->control_bar);
        assert_int_equal(layout_hit(layout, layout_centre(layout, control)), control);
        assert_false(overlap(rect, layout->plot));
        for (enum control other = control + 1; other < CONTROL_COUNT; other++)
            assert_true(control == CONTROL_ATOMS || !overlap(rect, layout->controls[other]));
    }
    for (int step = 0; step <= 4; step++) {
        const struct point place = layout_level_place(layout, (float)step / 4);
        assert_int_equal(layout_hit(layout, place), CONTROL_THERMOMETER);
        assert_near(layout_level(layout, place), step / 4.0, 1e-4);
    }
    assert_inside(layout->control_bar, (struct rect){0, 0, layout->width, layout->height});
    assert_true(layout->plot.width >= 15 * layout->unit);
    assert_true(layout->scale.width >= 30 * layout->unit);
    assert_inside(layout->lens, layout->viewport);
    assert_inside(layout->caption, layout->viewport);
    assert_false(overlap(layout->lens, layout->caption));
    assert_false(overlap(layout->rail, layout->caption));
    assert_false(overlap(layout->rail, layout->lens));
    assert_false(overlap(layout->rail, layout->jar));
    const struct rect beside_lid[] = {layout->jar, layout->rail, layout->undo, layout->lens,
                                      layout->caption};
    for (size_t i = 0; i < G_N_ELEMENTS(beside_lid); i++)
        assert_false(overlap(layout->lid_panel, beside_lid[i]));
    assert_inside(layout->lid_panel, layout->viewport);
    assert_true(layout->lid_track.height >= 5 * layout->unit);
}

static void check_box(const struct layout *layout, bool walls)
{
    const struct box box = {60 * layout_box_shape(layout, walls), 60, walls};
    const struct rect rect = layout_box_rect(layout, box);
    assert_inside(walls ? rect : layout->viewport, walls ? layout->viewport : rect);
    assert_near(rect.width / rect.height, box.width / box.height, 1e-3);
    const struct point place = layout_from_box(layout, box, (struct point){7, 50});
    assert_true(place.y * layout->height < rect_centre(rect).y);
    assert_near(layout_to_box(layout, box, place).x, 7, 1e-2);
    assert_near(layout_to_box(layout, box, place).y, 50, 1e-2);
}

static void everything_has_its_own_place_on_any_screen(G_GNUC_UNUSED void **state)
{
    static struct settings settings;
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int round = 0; round < 500; round++) {
        settings_defaults(&settings);
        assert_true(settings_set(&settings, "exhibit.languages=en, ar"));
        assert_true(settings_set(&settings, round % 2 ? "exhibit.title=Atoms" : "exhibit.title="));
        settings.display_controls = round % 3 ? CONTROLS_LOW : CONTROLS_HIGH;
        const unsigned width = (unsigned)g_rand_int_range(random, 320, 4097);
        const unsigned height = (unsigned)g_rand_int_range(random, 320, 4097);
        const unsigned scenes = (unsigned)g_rand_int_range(random, 1, MAX_SCENES + 1);
        settings.exhibit_scenes = (struct scene_list){(int)scenes, {0, 1, 2, 3, 4, 5, 6, 7}};
        const struct layout english = layout_make(&settings, width, height, 0);
        const struct layout arabic = layout_make(&settings, width, height, 1);
        check_controls(&english, scenes);
        check_controls(&arabic, scenes);
        check_box(&english, round % 5 < 2);
        assert_same(english.viewport, arabic.viewport);
        assert_same(english.controls[CONTROL_LANGUAGE], arabic.controls[CONTROL_LANGUAGE]);
        if (scenes == 1)
            continue;
        assert_true(english.controls[CONTROL_SCENE].x < english.controls[CONTROL_SCENE + 1].x);
        assert_true(arabic.controls[CONTROL_SCENE].x > arabic.controls[CONTROL_SCENE + 1].x);
    }
}

static void controls_stay_in_the_lowest_quarter_of_a_tall_screen(G_GNUC_UNUSED void **state)
{
    static struct settings settings;
    settings_defaults(&settings);
    const struct layout layout = layout_make(&settings, 1080, 1920, 0);
    assert_between(layout.control_bar.y, 0.75 * 1920, 1920);
    assert_true(layout.controls[CONTROL_LANGUAGE].width == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everything_has_its_own_place_on_any_screen),
        cmocka_unit_test(controls_stay_in_the_lowest_quarter_of_a_tall_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
