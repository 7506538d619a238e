/* What is particular to the CPU engine. tests/physics has what it shares with the GPU's. */
#include "tests/support/test.h"

#include <glib.h>
#include <math.h>

#include "app/physics/cpu/engine.h"
#include "app/physics/start.h"

static const struct drive stirring = {
    .temperature = 3,
    .friction = 1,
    .finger_count = 2,
    .fingers = {{1, 1, 12, 0.2, 2, -30, 0, 0}, {30, 40, 10, 6, 2, 40, 1, -2}},
    .sprite_smoothing = 0.5,
};

/* Enough atoms and rows for several threads, with two bands each. */
static struct engine *create(bool walls, unsigned threads, const char *bits)
{
    g_setenv("QUENCH_VECTOR_BITS", bits, true);
    struct system system = start_gas((struct box){31, 270, walls}, 5003, 1);
    start_heat(&system, 1, 1);
    struct engine *engine = cpu_engine_create(&(struct engine_setup){
        .system = &system, .dt = 0.01, .gravity = walls, .seed = 7, .threads = threads});
    system_finish(&system);
    return engine;
}

static sprite *sprites_of(struct engine *engine)
{
    sprite *sprites = g_new(sprite, engine_atom_count(engine));
    assert_true(engine_read_sprites(engine, 0, engine_atom_count(engine), sprites));
    return sprites;
}

static sprite *stir(bool walls, unsigned threads)
{
    struct engine *engine = create(walls, threads, "");
    g_autofree char *counted = g_strdup_printf(" %u thread", threads);
    assert_non_null(strstr(engine_device(engine), counted));
    for (uint32_t steps = 0; steps < 12; steps++)
        assert_true(engine_run(engine, &stirring, steps));
    assert_true(engine_stats(engine)->sane);
    sprite *sprites = sprites_of(engine);
    engine_destroy(engine);
    return sprites;
}

static void threads_change_no_bit(void **state)
{
    (void)state;
    for (int walls = 0; walls < 2; walls++) {
        g_autofree sprite *alone = stir(walls, 1);
        for (unsigned threads = 2; threads <= 7; threads += 5) {
            g_autofree sprite *together = stir(walls, threads);
            assert_memory_equal(alone, together, 5003 * sizeof(sprite));
        }
    }
}

static void widths_agree(void **state)
{
    (void)state;
    struct stats stats[2];
    for (int i = 0; i < 2; i++) {
        struct engine *engine = create(false, 2, i ? "128" : "");
        assert_true(engine_run(engine, &(struct drive){.thermostat = THERMOSTAT_NONE}, 20));
        stats[i] = *engine_stats(engine);
        engine_destroy(engine);
    }
    assert_near(stats[0].temperature, stats[1].temperature, 1e-4);
    assert_near(stats[0].heat, stats[1].heat, 1e-3);
    assert_near(stats[0].potential_energy, stats[1].potential_energy, 1e-4);
    assert_near(stats[0].pressure, stats[1].pressure, 1e-3);
    assert_near(stats[0].bonds, stats[1].bonds, 1e-3);
    assert_near(stats[0].ordered_fraction, stats[1].ordered_fraction, 1e-3);
}

static void a_missing_width_is_refused(void **state)
{
    (void)state;
    assert_null(create(false, 1, "96"));
}

static void numbers_gone_wrong_are_reported(void **state)
{
    (void)state;
    const double poisons[] = {NAN, INFINITY, 1e38};
    for (int trial = 0; trial < 6; trial++) {
        struct engine *engine = create(trial % 2, 2, "");
        struct drive drive = stirring;
        drive.fingers[1].force = drive.fingers[0].temperature = poisons[trial / 2];
        for (int batch = 0; batch < 2; batch++)
            assert_true(engine_run(engine, &drive, 6));
        assert_false(engine_stats(engine)->sane && engine_stats(engine)->temperature < 1e6);
        g_autofree struct atom *atoms = g_new(struct atom, engine_atom_count(engine));
        assert_true(engine_read_atoms(engine, atoms));
        engine_destroy(engine);
    }
}

static void a_running_engine_can_be_destroyed(void **state)
{
    (void)state;
    struct engine *engine = create(false, 2, "");
    assert_true(engine_begin(engine, &stirring, UINT32_MAX));
    engine_destroy(engine);
}

static void an_empty_box_costs_little_memory(void **state)
{
    (void)state;
    struct system system = start_gas((struct box){40000, 40000, false}, 20, 1);
    struct engine *engine =
        cpu_engine_create(&(struct engine_setup){.system = &system, .dt = 0.01});
    assert_in_range(engine_memory_bytes(engine), 1, 2000000);
    engine_destroy(engine);
    system_finish(&system);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_box_costs_little_memory),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(widths_agree),
        cmocka_unit_test(a_missing_width_is_refused),
        cmocka_unit_test(numbers_gone_wrong_are_reported),
        cmocka_unit_test(a_running_engine_can_be_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
