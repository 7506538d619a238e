/* Thermodynamics: averages against LAMMPS, conservation, and Maxwell's distribution. */
#include <glib.h>
#include <math.h>

#include "app/physics/start.h"
#include "tests/support/engines.h"

static void check_state(double density, double temperature, double energy, double pressure)
{
    /* A gas takes longer to find its clusters, and a low pressure needs more samples for its 3%. */
    const uint32_t interval = density < 0.1 ? 120 : 40;
    const int samples = pressure > 2 ? 50 : density < 0.1 ? 150 : 300;
    struct system system = test_lattice(48, 56, density, temperature);
    struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01, .seed = 1});
    test_run(engine, (struct drive){.temperature = temperature, .friction = 2}, 10 * interval);
    test_run(engine, test_langevin(temperature), 20 * interval);
    struct stats mean = {0};
    for (int i = 0; i < samples; i++) {
        const struct stats *stats = test_run(engine, test_langevin(temperature), interval);
        mean.temperature += stats->temperature / samples;
        mean.heat += stats->heat / samples;
        mean.potential_energy += stats->potential_energy / samples;
        mean.pressure += stats->pressure / samples;
    }
    assert_near(mean.temperature, temperature, 0.025 * temperature);
    assert_near(mean.heat, temperature, 0.025 * temperature);
    assert_near(mean.potential_energy, energy, 0.02);
    assert_near(mean.pressure, pressure, 0.03 * pressure);
    engine_destroy(engine);
    system_finish(&system);
}

static void state_points_match_lammps(void **state)
{
    (void)state;
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents("tests/physics/reference/states.csv", &text, NULL, NULL));
    g_auto(GStrv) lines = g_strsplit(g_strstrip(text), "\n", -1);
    assert_int_equal(g_strv_length(lines), 5);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) cells = g_strsplit(*line, ",", 4);
        check_state(strtod(cells[0], NULL), strtod(cells[1], NULL), strtod(cells[2], NULL),
                    strtod(cells[3], NULL));
    }
}

static void quench_follows_lammps(void **state)
{
    (void)state;
    const struct {
        uint32_t steps;
        double crystalline;
    } curve[] = {{500, 0.65}, {500, 0.76}, {3000, 0.82}};
    struct system system = test_lattice(70, 60, 0.873, 3);
    struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01, .seed = 1});
    test_run(engine, (struct drive){.temperature = 2.5, .friction = 2}, 300);
    const struct stats *stats = test_run(engine, test_langevin(1.5), 1000);
    assert_near(stats->crystalline_fraction, 0.27, 0.04);
    assert_near(stats->ordered_fraction, 0.03, 0.025);
    for (size_t i = 0; i < G_N_ELEMENTS(curve); i++) {
        test_run(engine, test_langevin(0.35), curve[i].steps);
        assert_near(stats->crystalline_fraction, curve[i].crystalline, 0.05);
    }
    engine_destroy(engine);
    system_finish(&system);
}

static double total_energy(const struct stats *stats)
{
    return stats->temperature + stats->potential_energy + stats->field_energy;
}

static void check_conservation(struct system system, double gravity)
{
    struct engine *engine = test_engine((struct engine_setup){&system, .gravity = gravity});
    const double energy = total_energy(engine_stats(engine));
    for (int i = 0; i < 8; i++)
        assert_near(
            total_energy(test_run(engine, (struct drive){.thermostat = THERMOSTAT_NONE}, 500)),
            energy, 0.003);
    engine_destroy(engine);
    system_finish(&system);
}

static void energy_is_conserved(void **state)
{
    (void)state;
    check_conservation(test_lattice(26, 30, 0.8, 1.5), 0);
    struct system jar = start_gas((struct box){40, 40, true}, 500, 1);
    start_heat(&jar, 0.8, 1);
    check_conservation(jar, 0.03);
}

/* In a plane, Maxwell's distribution makes exp(-v^2 / 2T) uniform. Kolmogorov-Smirnov, by bins. */
static void check_maxwell(struct system system, struct drive drive)
{
    enum { BINS = 20, SAMPLES = 20 };
    double shares[BINS] = {0};
    double correlation = 0;
    struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01, .seed = 5});
    test_run(engine, drive, 600);
    for (int sample = 0; sample < SAMPLES; sample++) {
        test_run(engine, drive, 60);
        assert_true(engine_read_atoms(engine, system.atoms));
        const double weight = 1.0 / (SAMPLES * system.count);
        for (uint32_t i = 0; i < system.count; i++) {
            const struct atom *atom = &system.atoms[i];
            const double u = exp(-pow(hypotf(atom->vx, atom->vy), 2) / (2 * drive.temperature));
            shares[MIN((int)(u * BINS), BINS - 1)] += weight;
            correlation += weight * atom->vx * atom->vy / drive.temperature;
        }
    }
    double below = 0;
    for (int bin = 0; bin < BINS; bin++) {
        below += shares[bin];
        assert_near(below, (bin + 1.0) / BINS, 0.013);
    }
    assert_near(correlation, 0, 0.03);
    engine_destroy(engine);
    system_finish(&system);
}

static void speeds_are_maxwellian(void **state)
{
    (void)state;
    /* So thin that the noise alone, not collisions, must shape the distribution. */
    check_maxwell(test_lattice(40, 40, 0.001, 0), (struct drive){.temperature = 1, .friction = 2});
    check_maxwell(test_lattice(40, 40, 0.7, 1),
                  (struct drive){THERMOSTAT_RESCALE, 1, 2, .max_power = INFINITY});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(state_points_match_lammps),
        cmocka_unit_test(quench_follows_lammps),
        cmocka_unit_test(energy_is_conserved),
        cmocka_unit_test(speeds_are_maxwellian),
    };
    return RUN_ON_ENGINES(tests);
}
