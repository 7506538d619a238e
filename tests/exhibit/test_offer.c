/* [exhibit] scenes: how it is read, and what follows it. */
#include "tests/support/rig.h"
#include "tests/support/test.h"

static struct settings settings;
static struct settings_report report;

static void expect(char *one, char *other, const char *scenes, const char *first,
                   const char *problem)
{
    settings_load(&(struct settings_source){.overrides = (char *[]){one, other, NULL}}, &settings,
                  &report);
    g_autofree char *listed = settings_get(&settings, "exhibit.scenes");
    if (scenes)
        assert_string_equal(listed, scenes);
    else
        assert_int_equal(settings.exhibit_scenes.count, scene_list_usual().count);
    assert_string_equal(scene_names[settings.exhibit_scene], first);
    assert_int_equal(report.total, problem != NULL);
    assert_true(!problem || strstr(report.problems[0].message, problem));
}

static void the_list_is_read_as_people_type_it(G_GNUC_UNUSED void **state)
{
    char *const spellings[] = {
        "exhibit.scenes=jar, crystals",       "exhibit.scenes= Jar  CRYSTALS",
        "exhibit.scenes=jar;crystals;",       "exhibit.scenes=[\"jar\", \"crystals\"]",
        "exhibit.scenes=“jar”，“crystals”",   "exhibit.scenes=Jar and crystals.",
        "exhibit.scenes=jar/crystals# no gas"};
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        expect(spellings[i], NULL, "jar, crystals", "jar", NULL);
    expect("exhibit.scenes=", NULL, NULL, "crystals", NULL);
    expect("exhibit.scenes=jar, cristals", NULL, NULL, "crystals", "\"cristals\"");
    expect("exhibit.scenes=jar, droplets, Jar", NULL, NULL, "crystals", "jar twice");
}

static void the_first_scene_is_on_offer(G_GNUC_UNUSED void **state)
{
    expect("exhibit.scenes=jar, crystals", "exhibit.scene=crystals", "jar, crystals", "crystals",
           NULL);
    expect("exhibit.scenes=jar", "exhibit.scene=droplets", "jar", "jar", "not among");
    assert_true(settings_set(&settings, "exhibit.scene=droplets"));
    assert_int_equal(scene_list_find(&settings.exhibit_scenes, SCENE_DROPLETS), 1);
}

static void the_picker_the_push_and_the_tour_follow_it(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.scenes=droplets, crystals", NULL);
    const struct rect *buttons = &rig->layout.controls[CONTROL_SCENE];
    assert_true(buttons[SCENE_DROPLETS].x < buttons[SCENE_CRYSTALS].x);
    assert_true(buttons[SCENE_JAR].width == 0);
    unsigned toured = 0;
    for (int second = 0; second < 150; second++) {
        rig_run(rig, 1);
        toured |= 1U << rig->view.scene;
    }
    assert_int_equal(toured, 1U << SCENE_DROPLETS | 1U << SCENE_CRYSTALS);
    for (int push = 0; push < 3; push++) {
        const enum scene_id before = rig->view.chosen_scene;
        rig_send(rig, (struct event){.kind = EVENT_PRESS});
        rig_run(rig, 1);
        assert_int_equal(rig->view.scene, SCENE_DROPLETS + SCENE_CRYSTALS - before);
    }
}

static void one_scene_has_no_picker(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.scenes=jar", NULL);
    assert_true(rig->layout.controls[CONTROL_SCENE + SCENE_JAR].width == 0);
    rig_send(rig, (struct event){.kind = EVENT_PRESS});
    rig_run(rig, 1);
    assert_int_equal(exhibit_scene_start(rig->exhibit)->serial, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_list_is_read_as_people_type_it),
        cmocka_unit_test(the_first_scene_is_on_offer),
        rig_test(the_picker_the_push_and_the_tour_follow_it),
        rig_test(one_scene_has_no_picker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
