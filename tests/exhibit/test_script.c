#include "app/cli/replay/script.h"
#include "app/physics/random.h"
#include "tests/support/test.h"

static const char clean[] = "0 scene jar\n1.5 knob -12\n2 down 0 0.4 0.75\n8 shot Two words.png\n";

static GArray *parse(const char *text, size_t size, char **problem)
{
    static struct settings settings;
    if (settings.knob_detents == 0)
        settings_defaults(&settings);
    return script_parse(text, size, &settings, problem);
}

static void scripts_as_people_type_them_read_alike(void **state)
{
    (void)state;
    const char *const texts[] = {
        clean,
        "\ufeff0 scene jar\r\n1.5 knob -12\r\n2 down 0 0.4 0.75\r\n8 shot Two words.png",
        "0 scene jar\r1.5 knob -12\r2 down 0 0.4 0.75\r8 shot Two words\r",
        "# Title\n\n  0\tSCENE\tJar#now\n 1,5  Knob \u221212 # é\n2.0\u00a0down 0 0,4 .75\n \t\n"
        "8s Shot \"Two words.png\"  # last\n\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *problem = NULL;
        g_autoptr(GArray) script = parse(texts[i], strlen(texts[i]), &problem);
        assert_string_equal(problem ? problem : "", "");
        assert_int_equal(script->len, 4);
        const struct action *actions = &g_array_index(script, struct action, 0);
        assert_int_equal(actions[0].command.choice, SCENE_JAR);
        assert_int_equal(actions[1].time, SECONDS(1.5));
        assert_near(actions[1].input.steps, -12, 0);
        assert_near(actions[2].input.x, 0.4, 1e-6);
        assert_near(actions[2].input.y, 0.75, 1e-6);
        assert_string_equal(actions[3].text, "Two words.png");
    }
}

static void a_mistake_gets_its_line_and_cause(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"# nothing\n", "no events"},
        {"\r\n\r\n1 nob 3", "line 3: expected knob, dial"},
        {"state", "a time in seconds"},
        {"-1 state", "from 0 to 604800"},
        {"1e99 state", "from 0 to 604800"},
        {"nan state", "not \"nan\""},
        {"1:30 state", "not \"1:30\""},
        {"5 state\n4 state", "line 2: time goes back from 5 to 4"},
        {"1 knob", "detents"},
        {"1 knob 1.5", "whole number"},
        {"1 knob 1,000", "whole number"},
        {"1 knob 3 4", "the end of the line, not \"4\""},
        {"1 down 0 640 360", "fraction of the screen from 0 to 1"},
        {"1 down 0.4 0.75", "finger's number"},
        {"1 scene lava", "crystals, jar, droplets"},
        {"1 language xx", "not \"xx\""},
        {"1 shot", ".png"},
        {"1 shot notes.txt", ".png"},
        {"1 size 9x9", "from 64 to 8192"},
        {"1 clock noon", "date and time"},
        {"1 shot caf\xe9.png", "UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *problem = NULL;
        assert_null(parse(cases[i][0], strlen(cases[i][0]), &problem));
        if (!strstr(problem, cases[i][1]))
            fail_msg("\"%s\" gave \"%s\"", cases[i][0], problem);
    }
}

static void damaged_scripts_are_read_or_refused(void **state)
{
    (void)state;
    uint64_t random = random_mix(2);
    for (int trial = 0; trial < 5000; trial++) {
        const size_t size = (size_t)(random_uniform(&random) * sizeof clean);
        g_autofree char *text = g_memdup2(clean, size);
        for (int hit = 0; hit < 2 && size > 0; hit++)
            text[(size_t)(random_uniform(&random) * (double)size)] =
                (char)(int)(random_uniform(&random) * (trial % 2 ? 256 : 64));
        g_autofree char *problem = NULL;
        g_autoptr(GArray) script = parse(text, size, &problem);
        assert_true(script ? !problem : g_utf8_validate(problem, -1, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_as_people_type_them_read_alike),
        cmocka_unit_test(a_mistake_gets_its_line_and_cause),
        cmocka_unit_test(damaged_scripts_are_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
