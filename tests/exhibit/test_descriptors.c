#include "app/settings/settings.h"
#include "tests/support/test.h"

static void a_field_that_is_left_out_is_named(G_GNUC_UNUSED void **state)
{
    for (int id = 0; id < SCENE_COUNT; id++)
        assert_null(scene_missing_field(scene_descriptors[id]));
#define LEAVE_OUT(field, name)                                  \
    do {                                                        \
        struct scene_descriptor scene = *scene_descriptors[0];  \
        memset(&scene.field, 0, sizeof scene.field);            \
        assert_string_equal(scene_missing_field(&scene), name); \
    } while (0)
    LEAVE_OUT(title, "title");
    LEAVE_OUT(box, "box.sizing");
    LEAVE_OUT(start.target, "start.target");
    LEAVE_OUT(knob.scale, "knob.scale");
    LEAVE_OUT(borders.bonds, "borders.bonds.low");
    LEAVE_OUT(picture.plot, "picture.plot");
    LEAVE_OUT(challenge, "challenge");
    LEAVE_OUT(tour.resume, "tour.resume");
    LEAVE_OUT(icon, "icon.beads");
}

static void gravity_brings_walls_unless_the_file_chooses(G_GNUC_UNUSED void **state)
{
    static const struct {
        char *overrides[3];
        enum scene_id scene;
        bool walls, mistake;
    } cases[] = {
        {{NULL}, SCENE_JAR, true, false},
        {{"scene.jar.gravity=0"}, SCENE_JAR, false, false},
        {{"scene.jar.gravity=0", "scene.jar.walls=yes"}, SCENE_JAR, true, false},
        {{"scene.jar.walls=no"}, SCENE_JAR, true, true},
        {{"scene.droplets.gravity=0.01"}, SCENE_DROPLETS, true, false},
        {{"scene.droplets.walls=yes"}, SCENE_DROPLETS, true, false},
    };
    static struct settings settings;
    static struct settings_report report;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        settings_load(&(struct settings_source){.overrides = (char **)cases[i].overrides},
                      &settings, &report);
        assert_int_equal(settings.scene[cases[i].scene].walls, cases[i].walls);
        assert_int_equal(report.total, cases[i].mistake);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_that_is_left_out_is_named),
        cmocka_unit_test(gravity_brings_walls_unless_the_file_chooses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
