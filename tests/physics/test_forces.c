/* Forces and statistics against LAMMPS and against the all-pairs reference. */
#include <glib.h>
#include <math.h>

#include "app/physics/random.h"
#include "app/physics/start.h"
#include "app/physics/xyz/header.h"
#include "app/physics/xyz/xyz.h"
#include "tests/support/engines.h"

static double force_error_against_file(const char *path, const struct system *system)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    double error2 = 0;
    double force2 = 0;
    for (uint32_t i = 0; i < system->count; i++) {
        char *words[10];
        assert_int_equal(xyz_split(lines[i + 2], words, 10), 10);
        const double fx = strtod(words[7], NULL);
        const double fy = strtod(words[8], NULL);
        error2 += pow(system->atoms[i].fx - fx, 2) + pow(system->atoms[i].fy - fy, 2);
        force2 += fx * fx + fy * fy;
    }
    return sqrt(error2 / force2);
}

static void check_file(const char *path, const struct model *model, double energy,
                       double virial_pressure)
{
    for (enum method method = 0; method < test_method_count(); method++) {
        struct system system;
        assert_true(xyz_load(path, model, &system));
        const struct reference exact = reference_evaluate(&system);
        assert_near(exact.potential_energy, energy, 1e-6);
        if (!isnan(virial_pressure))
            assert_near(exact.virial_pressure, virial_pressure, 1e-6);

        struct engine *engine = test_engine((struct engine_setup){&system, .method = method});
        assert_matches_reference(engine, &system);
        assert_between(force_error_against_file(path, &system), 0, 1e-4);
        engine_destroy(engine);
        system_finish(&system);
    }
}

static void forces_match_lammps(void **state)
{
    (void)state;
    check_file("tests/physics/reference/liquid.xyz", &model_argon, -1.6311120, 8.5229954);
    check_file("tests/physics/reference/droplets.xyz", &model_argon, -1.6626491, -0.1697296);
    check_file("tests/physics/reference/blend.xyz", &model_blend, -1.4017812, NAN);
    check_file("tests/physics/reference/salt.xyz", &model_salt, -1.4557907, NAN);
}

static void square_lattice_matches_lammps(void **state)
{
    (void)state;
    const double spacing = 1 / sqrt(0.8442);
    struct system system = system_create((struct box){20 * spacing, 20 * spacing, false}, 400);
    for (int i = 0; i < 400; i++)
        system.atoms[i] = (struct atom){.x = i % 20 * spacing, .y = floor(i / 20.0) * spacing};
    struct engine *engine = test_engine((struct engine_setup){.system = &system});
    assert_near(engine_stats(engine)->potential_energy, -2.461717, 2e-5);
    assert_near(engine_stats(engine)->pressure, 0.8033271, 2e-4);
    engine_destroy(engine);
    system_finish(&system);
}

/* Odd numbers of steps between checks catch the lists at every age. */
static void check_along_the_way(struct engine *engine, struct system *system, struct drive drive,
                                uint32_t checks)
{
    for (uint32_t i = 0; i < checks; i++) {
        test_run(engine, drive, 1 + 2 * (i % 9));
        assert_matches_reference(engine, system);
    }
}

static void no_pair_is_missed_in_heat_or_quench(void **state)
{
    (void)state;
    struct system system = test_lattice(31, 22, 0.873, 0.05);
    struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01});
    /* Long in the cold first, so that lists are expected to last when the heat strikes. */
    for (int i = 0; i < 5; i++)
        test_run(engine, test_langevin(0.05), 100);
    check_along_the_way(engine, &system, (struct drive){.temperature = 3, .friction = 50}, 25);
    check_along_the_way(engine, &system, test_langevin(1.5), 25);
    check_along_the_way(engine, &system, (struct drive){.temperature = 0.35, .friction = 5}, 25);
    engine_destroy(engine);
    system_finish(&system);
}

/* The temperature gives no hint of them, so they outrun whatever was planned. */
static void no_pair_is_missed_around_a_few_fast_atoms(void **state)
{
    (void)state;
    struct system system = start_gas((struct box){70, 70, false}, 1200, 3);
    for (int i = 0; i < 1200; i += 300)
        system.atoms[i] = (struct atom){system.atoms[i].x, system.atoms[i].y, .vx = 7, .vy = -5};
    struct engine *engine = test_engine((struct engine_setup){.system = &system});
    check_along_the_way(engine, &system, (struct drive){.thermostat = THERMOSTAT_NONE}, 30);
    engine_destroy(engine);
    system_finish(&system);
}

static void check_system(struct system system, enum method method, double gravity)
{
    struct engine *engine =
        test_engine((struct engine_setup){&system, .gravity = gravity, .method = method});
    assert_matches_reference(engine, &system);
    for (int i = 0; i < 3; i++) {
        test_run(engine, test_langevin(1.5), method == METHOD_NEIGHBOURS ? 23 : 5);
        assert_matches_reference(engine, &system);
    }
    engine_destroy(engine);
    system_finish(&system);
}

static void any_box_and_count(void **state)
{
    (void)state;
    const struct {
        struct box box;
        uint32_t count;
    } cases[] = {
        {{5, 5, false}, 1},       {{5, 5, false}, 19},      {{5, 5, true}, 12},
        {{5.2, 300, false}, 901}, {{300, 6.1, true}, 777},  {{7.4, 9.3, false}, 45},
        {{900, 700, false}, 513}, {{40000, 5, false}, 257},
    };
    for (enum method method = 0; method < test_method_count(); method++) {
        /* Every method on the first shapes that are awkward for it; the main one on all. */
        for (size_t i = 0; i < G_N_ELEMENTS(cases); i += method == METHOD_NEIGHBOURS ? 1 : 4) {
            const size_t k = i + (method != METHOD_NEIGHBOURS);
            struct system system = start_gas(cases[k].box, cases[k].count, k);
            start_heat(&system, 1.5, k);
            check_system(system, method, cases[k].box.walls ? 0.1 : 0);
        }
    }
}

static void random_boxes(void **state)
{
    (void)state;
    uint64_t random = random_mix(2027);
    for (uint64_t i = 0; i < 8; i++) {
        const struct box box = {5 + 40 * random_uniform(&random), 5 + 40 * random_uniform(&random),
                                i % 2 == 0};
        const double density = 0.7 * random_uniform(&random);
        struct system system = start_gas(box, 1 + (uint32_t)(density * box.width * box.height), i);
        start_heat(&system, 2, i);
        check_system(system, METHOD_NEIGHBOURS, 0);
    }
}

static void dense_clumps(void **state)
{
    (void)state;
    /* More neighbours than a list holds. */
    check_system(test_lattice(30, 30, 1.7, 0.1), METHOD_NEIGHBOURS, 0);

    /* A drop across the corner of a vast, empty, periodic box. */
    const struct box box = {3000, 2000, false};
    struct system drop = start_block(box, 700, 25, 1.1);
    for (uint32_t i = 0; i < drop.count; i++) {
        /* On a perfect lattice some surface atoms' order lies exactly on the threshold. */
        drop.atoms[i].x = fmod(drop.atoms[i].x + box.width / 2 + 0.03 * sin(i * i), box.width);
        drop.atoms[i].y = fmod(drop.atoms[i].y + box.height - 12, box.height);
    }
    check_system(drop, METHOD_NEIGHBOURS, 0);
}

/* Too many atoms for the reference, or for 16-bit indices: so tile a system that it can check. */
static void check_tiling(uint32_t across, uint32_t up)
{
    struct system tile;
    assert_true(xyz_load("tests/physics/reference/liquid.xyz", &model_argon, &tile));
    struct system large = start_tiled(&tile, across, up);
    struct system *const systems[] = {&tile, &large};
    for (int i = 0; i < 2; i++) {
        struct engine *engine = test_engine((struct engine_setup){.system = systems[i]});
        test_run(engine, (struct drive){.thermostat = THERMOSTAT_NONE}, 12);
        assert_true(engine_read_atoms(engine, systems[i]->atoms));
        engine_destroy(engine);
    }
    /* Velocities add up the forces of all the steps; a pair missed for one would show as 2e-4. */
    double error2 = 0;
    for (uint32_t i = 0; i < large.count; i++) {
        const struct atom *small = &tile.atoms[i % tile.count];
        const double error = hypotf(large.atoms[i].vx - small->vx, large.atoms[i].vy - small->vy);
        assert_between(error, 0, 0.01);
        error2 += error * error / large.count;
    }
    assert_between(sqrt(error2), 0, 2e-4);
    system_finish(&tile);
    system_finish(&large);
}

static void large_systems(void **state)
{
    (void)state;
    check_tiling(10, 11);
    check_tiling(190, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forces_match_lammps),
        cmocka_unit_test(square_lattice_matches_lammps),
        cmocka_unit_test(no_pair_is_missed_in_heat_or_quench),
        cmocka_unit_test(no_pair_is_missed_around_a_few_fast_atoms),
        cmocka_unit_test(any_box_and_count),
        cmocka_unit_test(random_boxes),
        cmocka_unit_test(dense_clumps),
        cmocka_unit_test(large_systems),
    };
    return RUN_ON_ENGINES(tests);
}
