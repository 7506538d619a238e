#include "tests/support/engines.h"

#include <glib.h>
#include <math.h>

#include "app/physics/cpu/engine.h"
#include "app/physics/start.h"
#include "gpu/device.h"
#include "gpu/engine.h"

static struct gpu *gpu; /* NULL while the CPU engine is under test */

int run_on_engines(const struct CMUnitTest *tests, size_t count)
{
    const char *only = getenv("QUENCH_TEST_ENGINE");
    int failed = 0;
    if (g_strcmp0(only, "cpu") != 0) {
        gpu = gpu_create(NULL);
        if (!gpu)
            return 1;
        print_message("GPU engine on %s\n", gpu->properties.deviceName);
        failed += _cmocka_run_group_tests("gpu", tests, count, NULL, NULL);
        if (failed == 0) /* a failed test leaves its engine behind */
            gpu_destroy(gpu);
        gpu = NULL;
    }
    if (g_strcmp0(only, "gpu") != 0) {
        print_message("CPU engine\n");
        failed += _cmocka_run_group_tests("cpu", tests, count, NULL, NULL);
    }
    return failed;
}

enum method test_method_count(void)
{
    return gpu ? METHOD_COUNT : METHOD_NEIGHBOURS + 1;
}

struct engine *test_engine(struct engine_setup setup)
{
    if (setup.dt == 0)
        setup.dt = 0.005;
    struct engine *engine = gpu ? gpu_engine_create(gpu, &setup) : cpu_engine_create(&setup);
    assert_non_null(engine);
    assert_true(engine_stats(engine)->sane);
    return engine;
}

struct system test_lattice(uint32_t columns, uint32_t rows, double density, double temperature)
{
    struct system system = start_lattice(start_lattice_box(columns, rows, density), columns, rows);
    start_heat(&system, temperature, 7);
    return system;
}

struct drive test_langevin(double temperature)
{
    return (struct drive){.temperature = temperature, .friction = DEFAULT_FRICTION};
}

const struct stats *test_run(struct engine *engine, struct drive drive, uint32_t steps)
{
    assert_true(engine_run(engine, &drive, steps));
    assert_true(engine_stats(engine)->sane);
    return engine_stats(engine);
}

void assert_matches_reference(struct engine *engine, struct system *system)
{
    assert_true(engine_read_atoms(engine, system->atoms));
    assert_true(system_check(system));
    const struct reference exact = reference_evaluate(system);
    assert_between(exact.worst_force_error, 0, 0.01);

    const struct stats *stats = engine_stats(engine);
    const double density = system->count / (system->box.width * system->box.height);
    const double temperature = system_temperature(system);
    /* A bond or an order that lies on its threshold may round either way. */
    const double few_atoms = 0.001 + 2.0 / system->count;
    assert_near(stats->temperature, temperature, 1e-4 * (1 + temperature));
    assert_near(stats->potential_energy, exact.potential_energy, 1e-3);
    assert_near(stats->pressure - density * temperature, exact.virial_pressure,
                1e-3 * (1 + fabs(exact.virial_pressure)));
    assert_near(stats->crystalline_fraction, exact.crystalline_fraction, few_atoms);
    assert_near(stats->ordered_fraction, exact.ordered_fraction, few_atoms);
    assert_near(stats->bonds, exact.bonds, few_atoms);
    assert_near(stats->loose_fraction, exact.loose_fraction, few_atoms);
    assert_near(stats->like_fraction, exact.like_fraction, few_atoms);
}
