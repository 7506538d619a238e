/* Replays scripts and, at each `state`, looks at the atoms themselves. */
#include <math.h>

#include "app/base/command.h"
#include "app/cli/replay/player.h"
#include "app/physics/backend.h"
#include "tests/support/test.h"

enum { MOST_STATES = 8, COLUMNS = 4 };

struct look {
    json_t *state;
    uint32_t count;
    sprite *sprites;
};

static struct look looks[MOST_STATES];
static int look_count;
static struct engine *last_engine;
static int insane_samples; /* to fake after the first `state` */

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
struct engine *__real_cpu_engine_create(const struct engine_setup *setup);
struct engine *__wrap_cpu_engine_create(const struct engine_setup *setup);
const struct stats *__wrap_engine_stats(struct engine *engine);
bool __wrap_command_print_json(json_t *value);

struct engine *__wrap_cpu_engine_create(const struct engine_setup *setup)
{
    return last_engine = __real_cpu_engine_create(setup);
}

const struct stats *__wrap_engine_stats(struct engine *engine)
{
    static const struct stats insane = {.temperature = NAN, .heat = NAN, .bonds = NAN};
    return look_count > 0 && insane_samples-- > 0 ? &insane : &engine->stats;
}

bool __wrap_command_print_json(json_t *value)
{
    assert_true(look_count < MOST_STATES);
    struct look *look = &looks[look_count++];
    *look = (struct look){value, last_engine->count, g_new(sprite, last_engine->count)};
    return engine_read_sprites(last_engine, 0, look->count, look->sprites);
}
// NOLINTEND(bugprone-reserved-identifier)

static int forget(void **state)
{
    (void)state;
    while (look_count > 0) {
        json_decref(looks[--look_count].state);
        g_free(looks[look_count].sprites);
    }
    insane_samples = 0;
    return 0;
}

static void replay(const char *text, const char *changes)
{
    static struct settings settings;
    static const struct settings_report report;
    settings_defaults(&settings);
    assert_true(settings_set(&settings, "simulation.engine=cpu"));
    g_auto(GStrv) list = g_strsplit(changes, ";", -1);
    for (char **change = list; *change; change++)
        assert_true(settings_set(&settings, *change));
    g_autofree char *problem = NULL;
    g_autoptr(GArray) script = script_parse(text, strlen(text), &settings, &problem);
    assert_non_null(script);
    assert_true(player_play(
        script,
        &(struct player_options){&settings, &report, {1920, 1080}, .frame_rate = 30, .seed = 1}));
}

static double number(int look, const char *key)
{
    return json_number_value(json_object_get(looks[look].state, key));
}

static const char *word(int look, const char *key)
{
    return json_string_value(json_object_get(looks[look].state, key));
}

/* In fractions of the box. */
struct area {
    double left, bottom, right, top;
};

/* Shares of all atoms that lie in the area, and of those that are crystalline. */
struct census {
    double atoms, crystalline;
};

static struct census census(int look, struct area area)
{
    double atoms = 0;
    double crystalline = 0;
    for (uint32_t i = 0; i < looks[look].count; i++) {
        const sprite atom = looks[look].sprites[i];
        const double x = atom.x * 0x1p-32;
        const double y = atom.y * 0x1p-32;
        if (x < area.left || x >= area.right || y < area.bottom || y >= area.top)
            continue;
        atoms++;
        crystalline += hypot((int16_t)atom.order, (int16_t)(atom.order >> 16)) > 0.8 * INT16_MAX;
    }
    return (struct census){atoms / looks[look].count, crystalline / atoms};
}

static void at_mid_travel_the_jar_holds_a_level_puddle(void **state)
{
    (void)state;
    replay("0 scene jar\n0 knob -48\n0 knob 24\n14 state\n15 state\n16 state\n17 state", "");
    for (int column = 0; column < COLUMNS; column++) {
        const struct area area = {(double)column / COLUMNS, 0, (column + 1.0) / COLUMNS, 0.5};
        double share = 0;
        for (int look = 0; look < 4; look++)
            share += census(look, area).atoms / 4;
        assert_near(share * COLUMNS, 0.97, 0.17);
    }
    assert_string_equal(word(3, "phase"), "liquid");
    assert_between(census(3, (struct area){0, 0.5, 1, 1}).atoms, 0, 0.05);
}

static void a_finger_melts_a_track_that_freezes_again(void **state)
{
    (void)state;
    replay("0 scene crystals\n3 state\n3 down 0 0.3 0.39\n3.2 move 0 0.4 0.39\n"
           "3.4 move 0 0.5 0.39\n3.6 move 0 0.6 0.39\n3.8 state\n3.8 up 0\n8.5 state",
           "");
    const struct area track = {0.4, 0.47, 0.6, 0.53};
    assert_between(census(0, track).crystalline, 0.3, 1);
    assert_between(census(1, track).crystalline, 0, 0.1);
    assert_between(census(1, (struct area){0, 0, 1, 0.2}).crystalline, 0.55, 1);
    assert_between(census(2, track).crystalline, 0.25, 1);
    assert_string_equal(word(1, "caption"), "welding");
}

static void atoms_gone_wrong_start_again_under_the_same_visitor(void **state)
{
    (void)state;
    insane_samples = 1;
    replay("0 scene droplets\n0 temperature 0.7\n0 language es\n1 state\n1.04 state\n3 state",
           "exhibit.languages=en, es");
    assert_int_equal(number(0, "recoveries"), 0);
    assert_int_equal(number(2, "recoveries"), 1);
    assert_string_equal(word(2, "mode"), "visitor");
    assert_string_equal(word(2, "scene"), "droplets");
    assert_string_equal(word(2, "language"), "es");
    assert_between(number(1, "temperature"), 0.5, 1.2);
    assert_near(number(2, "temperature"), 0.7, 0.12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(at_mid_travel_the_jar_holds_a_level_puddle, forget),
        cmocka_unit_test_teardown(a_finger_melts_a_track_that_freezes_again, forget),
        cmocka_unit_test_teardown(atoms_gone_wrong_start_again_under_the_same_visitor, forget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
