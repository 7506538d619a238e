#include "app/settings/print.h"
#include "app/settings/value.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct settings settings;
static struct settings_report report;

static void load(void **state, const char *text)
{
    assert_true(
        settings_load(&(struct settings_source){.file = scratch_write(state, "quench.ini", text)},
                      &settings, &report));
}

static void assert_setting(const char *name, const char *expected)
{
    g_autofree char *value = settings_get(&settings, name);
    assert_string_equal(value, expected);
}

static void files_as_people_type_them_read_like_the_clean_one(void **state)
{
    load(state,
         "[exhibit]\nscene = jar\n[attract]\nidle_seconds = 42.5\n[scene.jar]\natoms = 20000\n");
    assert_int_equal(settings.exhibit_scene, SCENE_JAR);
    assert_near(settings.attract_idle_seconds, 42.5, 0);
    assert_int_equal(settings.scene[SCENE_JAR].atoms, 20000);
    g_autofree char *clean = settings_print(&settings);

    g_autofree char *padding = g_strnfill(100000, ' ');
    g_autofree char *long_comments =
        g_strdup_printf("[exhibit]\nscene = jar ;%s scene = droplets\n#%s scene = "
                        "droplets\n[attract]\nidle_seconds = 42.5\n[scene.jar]\natoms = 20000",
                        padding, padding);
    const char *const forms[] = {
        "\uFEFF[exhibit]\r\nscene = jar\r\n[attract]\r\nidle_seconds = "
        "42,5\r\n[scene.jar]\r\natoms = 20,000\r\n",
        "[exhibit]\rscene=jar\r[attract]\ridle_seconds:42.5\r[scene.jar]\ratoms = 20 000",
        "[ EXHIBIT ]\nScene = JAR\n[Attract]\nIdle Seconds = 42.50\n[Scene Jar]\nATOMS = 20.000\n",
        "  [exhibit]\n\tscene = jar\n  [attract] ; why\n    idle-seconds = "
        "42.5#s\n\u00A0[scene.jar]\n atoms\u00A0=\u00A02e4;x\n",
        "[exhibit]\nscene = “jar” # this\n[attract]\nidle_seconds = '42.5'\n[scene.jar]\natoms = "
        "２００００ #1\n",
        "exhibit.scene = jar\nattract.idle_seconds = 42.5\nscene.jar.atoms = 20000\n",
        "[exhibit] scene = jar\n[attract] idle_seconds = 42.5\n[scene.jar]\natoms = 20000\n",
        long_comments,
        clean,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        load(state, forms[i]);
        assert_int_equal(report.total, 0);
        g_autofree char *printed = settings_print(&settings);
        assert_string_equal(printed, clean);
    }
}

static void a_mistake_is_named_and_costs_only_its_own_key(void **state)
{
    static const struct {
        const char *text;
        int line;
        const char *says;
    } mistakes[] = {
        {"[knob]\ndetnets = 12", 4, "nearest is detents under [knob]"},
        {"[attract]\ndetents = 12", 4, "detents belongs under [knob]"},
        {"\n[nob]\ndetents = 12\nother = 1", 4, "no section [nob]; the nearest is [knob]"},
        {"[knob]\n\n\ndetents = 3", 6, "a whole number from 4 to"},
        {"[knob]\ndetents = 12.5", 4, "not \"12.5\""},
        {"[knob]\ndetents =", 4, "a whole number"},
        {"[knob]\ndetents 12", 4, "has no = sign"},
        {"[knob", 3, "closing ]"},
        {"[attract]\nidle_seconds = nan", 4, "a number from"},
        {"[attract]\nidle_seconds = 0x20", 4, "a number from"},
        {"[scene.jar]\nfocus_width = 0,5,1", 4, "a number from"},
        {"[attract]\nidle_seconds = 1,200", 4, "decimal or thousands"},
        {"languages = en, e\bs", 3, "words with commas"},
        {"[simulation]\nengine = fast", 4, "auto, gpu or cpu"},
        {"[scene.jar]\nmin_temperature = 2", 4, "must be below max_temperature"},
        {"[hours]\ntime_zone = UTC+2", 4, "Area/City"},
        {"[hours]\ndetents = 12", 4, "detents belongs under [knob]"},
        {"[hours]\ntimezone = UTC", 4, "nearest is time_zone"},
    };
    load(state, "[exhibit]\nscene = jar\n");
    g_autofree char *expected = settings_print(&settings);
    for (size_t i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *text = g_strconcat("[exhibit]\r\nscene = jar\n", mistakes[i].text, NULL);
        load(state, text);
        assert_int_equal(report.total, 1);
        assert_contains(report.problems[0].message, mistakes[i].says);
        assert_int_equal(report.problems[0].line, mistakes[i].line);
        g_autofree char *printed = settings_print(&settings);
        assert_string_equal(printed, expected);
    }
    load(state, "[knob]\ndetents = 10\ndetents = 20\n");
    assert_contains(report.problems[0].message, "also set on line 2");
    assert_int_equal(settings.knob_detents, 20);
}

static void every_number_takes_its_limits_and_nothing_beyond(void **state G_GNUC_UNUSED)
{
    settings_defaults(&settings);
    for (const struct setting *setting = schema; setting < schema + schema_count; setting++) {
        assert_ptr_equal(schema_find(setting->section, setting->key), setting);
        if (setting->kind != SETTING_WHOLE && setting->kind != SETTING_REAL)
            continue;
        const double tries[] = {setting->min, setting->max, setting->min - 1, setting->max + 1};
        for (int i = 0; i < 4; i++) {
            g_autofree char *text = g_strdup_printf("%.15g", tries[i]);
            g_autofree char *problem = value_parse(setting, text, NULL, &settings);
            assert_int_equal(problem == NULL, i < 2);
            assert_near(value_number(setting, &settings), tries[MIN(i, 1)], 0);
        }
    }
}

static void text_stays_text(void **state)
{
    static const char *const titles[][2] = {
        {"Room #3: a=b; c", "Room #3: a=b; c"},
        {"Atoms ; on top", "Atoms"},
        {"\"Chaud ; froid # 1\" ; on top", "Chaud ; froid # 1"},
        {"\"Hot\" and \"cold\"", "\"Hot\" and \"cold\""},
        {"<b>الذرات</b> 原子", "<b>الذرات</b> 原子"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++) {
        g_autofree char *text = g_strconcat("[exhibit]\ntitle = ", titles[i][0], NULL);
        load(state, text);
        assert_string_equal(settings.exhibit_title, titles[i][1]);
        g_autofree char *printed = settings_print(&settings);
        load(state, printed);
        assert_string_equal(settings.exhibit_title, titles[i][1]);
    }
    g_autoptr(GString) wide = g_string_new("[exhibit]\ntitle = ");
    const int longest = (int)schema_find("exhibit", "title")->max;
    for (int i = 0; i < longest; i++)
        g_string_append(wide, "𐐀");
    load(state, wide->str);
    assert_int_equal(strlen(settings.exhibit_title), 4 * longest);
    load(state, g_string_append(wide, "x")->str);
    assert_contains(report.problems[0].message, "characters");
}

static void lists_paths_and_zones(void **state)
{
    load(state, "[exhibit]\nlanguages = en,es; zh_CN\u00A0ar # four\n[metrics]\nfile = "
                "out\\q.prom\n[hours]\ntime_zone = america/new york\n");
    assert_setting("exhibit.languages", "en, es, zh_CN, ar");
    assert_string_equal(settings.metrics_file, scratch_path(state, "out/q.prom"));
    assert_string_equal(settings.hours_time_zone, "America/New_York");
}

static void later_layers_win_and_saving_keeps_other_keys(void **state)
{
    char *overrides[] = {"knob.detents=30", NULL};
    const struct settings_source source = {
        .file = scratch_write(state, "quench.ini",
                              "[knob]\ndetents=10\n[display]\nrotation=90\n[exhibit]\nscene=jar\n"),
        .saved = scratch_path(state, "new/setup.ini"),
        .overrides = overrides,
    };
    assert_true(settings_load(&source, &settings, &report));
    assert_int_equal(report.total, 0);
    assert_true(settings_set(&settings, "display.rotation=180") &&
                settings_set(&settings, "knob.detents=20"));
    assert_true(settings_save(source.saved, &settings,
                              (const char *[]){"display.rotation", "knob.detents", NULL}));
    assert_true(settings_set(&settings, "display.rotation=270"));
    assert_true(settings_save(source.saved, &settings, (const char *[]){"display.rotation", NULL}));

    assert_true(settings_load(&source, &settings, &report));
    assert_int_equal(report.total, 0);
    assert_setting("exhibit.scene", "jar");
    assert_setting("display.rotation", "270");
    assert_setting("knob.detents", "30");
    assert_string_equal(report.shadowed, "knob.detents, display.rotation");

    overrides[0] = "knob.detents";
    assert_false(settings_load(&source, &settings, &report));
    assert_false(
        settings_save(scratch_path(state, "quench.ini/x"), &settings, (const char *[]){NULL}));
}

static void a_broken_reload_keeps_the_last_good_settings(void **state)
{
    load(state, "[knob]\ndetents = 10\n");
    const struct settings_source source = {
        .file = scratch_write(state, "quench.ini", "[knob]\ndetents = 12\noops\n")};
    assert_false(settings_reload(&source, &settings, &report));
    assert_int_equal(settings.knob_detents, 10);
    assert_int_equal(report.problems[0].line, 3);
    scratch_write(state, "quench.ini", "[knob]\ndetents = 12\n");
    assert_true(settings_reload(&source, &settings, &report));
    assert_int_equal(settings.knob_detents, 12);
}

static void broken_hours_leave_the_exhibit_on(void **state)
{
    g_autofree char *too_long = g_strdup_printf("[hours]\nmon = 9-17\nsat = 9-12%5000s", ", 14-17");
    const char *const files[] = {
        "[hours]\nmon-fri = 9-17\nsat = 1o-17\n",
        "[hours]\nmon-fri = 9-17\nsat 10-17\n",
        "[hours]\nmon = 9-12\nMonday = 14-17\n",
        "[hours]\nmon = 9-17\ntime_zone = Mars/Olympus\n",
        "[hours]\ndaily = 9-17\nclosed = Thursday, November 25\n",
        "[hours]\n\nclosed = Thu, 25 Nov\ndaily = 9-17\n",
        "[hours]\ndaily = 9-17\nclosed = Fri, 25 Nov 2027\n",
        "[hours]\ndaily = 9-17\nclosed = Mondays, November to March\n",
        "[hours]\ndaily = 9-17\ndec 10:00-14:00\n",
        "[hours]\nmon = 9:00-12:00,\n  14:00-17:00\n",
        "[hours]\ndaily = 9-17\n[summer hours]\ndaily = 9-19\n",
        "[hours]\ndaily = 9-17\n[hours] july\ndaily = 9-17\n",
        too_long,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        load(state, files[i]);
        assert_int_equal(report.problems[0].line, 3);
        assert_int_equal(settings.hours.count, 0);
    }
}

static void the_template_holds_the_defaults(void **state)
{
    g_autofree char *template = settings_print_template();
    g_autoptr(GRegex) commented_key = g_regex_new("^#(?=[a-z])", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *uncommented =
        g_regex_replace_literal(commented_key, template, -1, 0, "", 0, NULL);
    assert_int_equal(strlen(template) - strlen(uncommented), schema_count);
    load(state, uncommented);
    assert_int_equal(report.total, 0);
    static struct settings defaults;
    settings_defaults(&defaults);
    assert_memory_equal(&settings, &defaults, sizeof defaults);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(files_as_people_type_them_read_like_the_clean_one),
        scratch_test(a_mistake_is_named_and_costs_only_its_own_key),
        cmocka_unit_test(every_number_takes_its_limits_and_nothing_beyond),
        scratch_test(text_stays_text),
        scratch_test(lists_paths_and_zones),
        scratch_test(later_layers_win_and_saving_keeps_other_keys),
        scratch_test(a_broken_reload_keeps_the_last_good_settings),
        scratch_test(broken_hours_leave_the_exhibit_on),
        scratch_test(the_template_holds_the_defaults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
