/* Water, which only the CPU engine runs. */
#include <glib.h>
#include <math.h>

#include "app/physics/cpu/engine.h"
#include "app/physics/start.h"
#include "app/physics/xyz/header.h"
#include "app/physics/xyz/xyz.h"
#include "tests/support/engines.h"

#define REFERENCE "tests/physics/reference/water.xyz"
#define DT 0.025

static struct engine *run(struct engine_setup setup)
{
    struct engine *engine = cpu_engine_create(&setup);
    assert_non_null(engine);
    return engine;
}

static struct system liquid(uint32_t columns, uint32_t rows, bool walls, double temperature)
{
    struct system system = start_lattice(start_lattice_box(columns, rows, 0.9), columns, rows);
    system.model = &model_water;
    system.box.walls = walls;
    start_heat(&system, temperature, 3);
    return system;
}

static void forces_and_torques_match_the_file(G_GNUC_UNUSED void **state)
{
    struct system system;
    assert_true(xyz_load(REFERENCE, &model_water, &system));
    struct engine *engine = run((struct engine_setup){&system, .dt = DT});
    assert_true(engine_read_atoms(engine, system.atoms));
    assert_near(engine_stats(engine)->potential_energy, -1.5287708, 1e-5);

    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(REFERENCE, &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    double errors[2] = {0}, sizes[2] = {0};
    for (uint32_t i = 0; i < system.count; i++) {
        char *words[9];
        assert_int_equal(xyz_split(lines[i + 2], words, 9), 9);
        const double wanted[] = {strtod(words[4], NULL), strtod(words[5], NULL),
                                 strtod(words[8], NULL)};
        const double got[] = {system.atoms[i].fx, system.atoms[i].fy, system.atoms[i].torque};
        for (int k = 0; k < 3; k++) {
            errors[k / 2] += pow(got[k] - wanted[k], 2);
            sizes[k / 2] += pow(wanted[k], 2);
        }
    }
    print_message("errors: force %.1e, torque %.1e\n", sqrt(errors[0] / sizes[0]),
                  sqrt(errors[1] / sizes[1]));
    for (int k = 0; k < 2; k++)
        assert_between(sqrt(errors[k] / sizes[k]), 0, 1e-3);
    engine_destroy(engine);
    system_finish(&system);
}

/* Odd numbers of steps between checks catch the runs at every age. */
static void no_pair_is_missed_in_any_box(G_GNUC_UNUSED void **state)
{
    for (int kind = 0; kind < 3; kind++) {
        struct system system = liquid(kind == 2 ? 5 : 19, 14, kind == 1, 0.3);
        struct engine *engine =
            run((struct engine_setup){&system, DT, .gravity = kind == 1 ? 0.004 : 0});
        for (uint32_t i = 0; i < 10; i++) {
            const struct stats *stats = test_run(engine, test_langevin(0.3), 11 + 2 * i);
            assert_true(engine_read_atoms(engine, system.atoms));
            const struct reference exact = reference_evaluate(&system);
            const double density = system.count / (system.box.width * system.box.height);
            assert_between(exact.worst_force_error, 0, 0.002);
            assert_near(stats->potential_energy, exact.potential_energy, 1e-4);
            assert_near(stats->temperature, system_temperature(&system), 1e-4);
            assert_near(stats->pressure - density * stats->temperature, exact.virial_pressure,
                        1e-3);
        }
        engine_destroy(engine);
        system_finish(&system);
    }
}

static double energy_of(const struct stats *stats)
{
    return model_heat_capacity(&model_water) * stats->temperature + stats->potential_energy +
           stats->field_energy;
}

static void energy_is_conserved_in_a_glass(G_GNUC_UNUSED void **state)
{
    struct system system = liquid(16, 12, true, 0.22);
    system.box.height *= 2;
    struct engine *engine = run((struct engine_setup){&system, 0.01, .gravity = 0.004});
    const double before = energy_of(test_run(engine, test_langevin(0.22), 1000));
    const double after =
        energy_of(test_run(engine, (struct drive){.thermostat = THERMOSTAT_NONE}, 5000));
    print_message("energy went from %.5f to %.5f\n", before, after);
    assert_near(after, before, 0.001);
    engine_destroy(engine);
    system_finish(&system);
}

static void baths_and_fingers_warm_the_turning_too(G_GNUC_UNUSED void **state)
{
    const struct drive drives[] = {
        test_langevin(0.5),
        {THERMOSTAT_RESCALE, 0.5, 1, .max_power = INFINITY},
        {THERMOSTAT_NONE, .finger_count = 1, .fingers = {{0, 0, 1000, 0.5, 1}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(drives); i++) {
        struct system system = start_lattice((struct box){200, 200, false}, 30, 30);
        system.model = &model_water;
        struct engine *engine = run((struct engine_setup){&system, .dt = DT});
        assert_near(test_run(engine, drives[i], 400)->temperature, 0.5, 0.05);
        assert_true(engine_read_atoms(engine, system.atoms));
        double turning = 0;
        for (uint32_t k = 0; k < system.count; k++)
            turning += model_water.inertia * pow(system.atoms[k].spin, 2) / system.count;
        assert_near(turning, 0.5, 0.08);
        engine_destroy(engine);
        system_finish(&system);
    }
}

static void threads_change_no_bit(G_GNUC_UNUSED void **state)
{
    struct system systems[2];
    for (unsigned i = 0; i < 2; i++) {
        systems[i] = liquid(50, 44, true, 0.3);
        struct engine *engine = run((struct engine_setup){&systems[i], DT, .threads = 1 + 2 * i});
        assert_non_null(strstr(engine_device(engine), i ? "3 threads" : "1 thread"));
        test_run(engine, test_langevin(0.3), 60);
        test_run(engine, test_langevin(0.3), 60);
        assert_true(engine_read_atoms(engine, systems[i].atoms));
        engine_destroy(engine);
    }
    assert_memory_equal(systems[0].atoms, systems[1].atoms, systems[0].count * sizeof(struct atom));
    system_finish(&systems[0]);
    system_finish(&systems[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forces_and_torques_match_the_file),
        cmocka_unit_test(no_pair_is_missed_in_any_box),
        cmocka_unit_test(energy_is_conserved_in_a_glass),
        cmocka_unit_test(baths_and_fingers_warm_the_turning_too),
        cmocka_unit_test(threads_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
