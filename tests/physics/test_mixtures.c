/* Two kinds of atom, against LAMMPS and against the all-pairs reference. */
#include <glib.h>
#include <math.h>

#include "app/physics/start.h"
#include "tests/support/engines.h"

static const struct model *const mixtures[] = {&model_blend, &model_salt};

static struct system mixed_lattice(const struct model *model, uint32_t columns, uint32_t rows,
                                   double temperature)
{
    struct system system = test_lattice(columns, rows, model->lattice_density, temperature);
    start_as(&system, model, 5);
    return system;
}

static void assert_kinds_kept(struct engine *engine, struct system *system)
{
    g_autofree struct atom *given = g_memdup2(system->atoms, system->count * sizeof *given);
    g_autofree sprite *sprites = g_new(sprite, system->count);
    assert_matches_reference(engine, system);
    assert_true(engine_read_sprites(engine, 0, system->count, sprites));
    for (uint32_t i = 0; i < system->count; i++) {
        assert_int_equal(system->atoms[i].kind, given[i].kind);
        assert_int_equal(sprites[i].x & KIND_BIT, given[i].kind);
    }
}

static void no_pair_is_missed_and_no_kind_changes(G_GNUC_UNUSED void **state)
{
    for (unsigned i = 0; i < 4; i++) {
        struct system system = mixed_lattice(mixtures[i % 2], 21, 14 + 2 * i, 1);
        system.box.walls = i >= 2;
        struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01});
        const struct drive stirred = {.temperature = 2,
                                      .friction = 5,
                                      .finger_count = 1,
                                      .fingers = {{9, 9, 5, 1, 3, .vx = -3, .vy = 1}}};
        for (uint32_t check = 0; check < 12; check++) {
            test_run(engine, check < 7 ? stirred : test_langevin(0.2), 1 + 2 * (check % 9));
            assert_kinds_kept(engine, &system);
        }
        engine_destroy(engine);
        system_finish(&system);
    }
}

static void a_chessboard_is_one_square_crystal(G_GNUC_UNUSED void **state)
{
    struct system system = system_create((struct box){12 * 1.13, 12 * 1.13, false}, 144);
    system.model = &model_salt;
    for (uint32_t i = 0, row = 0; i < system.count; row = ++i / 12)
        system.atoms[i] = (struct atom){i % 12 * 1.13, row * 1.13, .kind = (i + row) % 2};
    struct engine *engine = test_engine((struct engine_setup){.system = &system});
    assert_near(engine_stats(engine)->ordered_fraction, 1, 0);
    assert_near(engine_stats(engine)->bonds, 4, 0);
    assert_near(engine_stats(engine)->like_fraction, 0, 0);
    engine_destroy(engine);
    system_finish(&system);
}

static double energy_of(const struct stats *stats)
{
    return stats->temperature + stats->potential_energy;
}

static void energy_is_conserved(G_GNUC_UNUSED void **state)
{
    for (size_t i = 0; i < G_N_ELEMENTS(mixtures); i++) {
        struct system system = mixed_lattice(mixtures[i], 20, 20, 1);
        struct engine *engine = test_engine((struct engine_setup){.system = &system});
        const double before = energy_of(test_run(engine, test_langevin(1), 200));
        const struct drive alone = {.thermostat = THERMOSTAT_NONE};
        assert_near(energy_of(test_run(engine, alone, 1500)), before, 3e-3);
        engine_destroy(engine);
        system_finish(&system);
    }
}

static void check_averages(const struct model *model, double temperature, double energy,
                           double pressure)
{
    enum { SAMPLES = 40 };
    struct system system = mixed_lattice(model, 28, 24, temperature);
    struct engine *engine = test_engine((struct engine_setup){.system = &system});
    test_run(engine, (struct drive){.temperature = temperature, .friction = 2}, 1500);
    struct stats mean = {0};
    for (int i = 0; i < SAMPLES; i++) {
        const struct stats *stats =
            test_run(engine, (struct drive){.temperature = temperature, .friction = 2}, 50);
        mean.potential_energy += stats->potential_energy / SAMPLES;
        mean.pressure += stats->pressure / SAMPLES;
    }
    assert_near(mean.potential_energy, energy, 0.04);
    assert_near(mean.pressure, pressure, 0.03 * pressure);
    engine_destroy(engine);
    system_finish(&system);
}

static void averages_match_lammps(G_GNUC_UNUSED void **state)
{
    check_averages(&model_blend, 2.5, -0.341, 6.80);
    check_averages(&model_salt, 2, -0.699, 8.29);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pair_is_missed_and_no_kind_changes),
        cmocka_unit_test(a_chessboard_is_one_square_crystal),
        cmocka_unit_test(energy_is_conserved),
        cmocka_unit_test(averages_match_lammps),
    };
    return RUN_ON_ENGINES(tests);
}
