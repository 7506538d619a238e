/* The upper wall as a piston. */
#include <glib.h>
#include <math.h>

#include "app/physics/start.h"
#include "tests/support/engines.h"

static double total_energy(const struct stats *stats)
{
    return stats->temperature + stats->potential_energy + stats->field_energy;
}

static struct system gas(struct box box, uint32_t atoms, double temperature)
{
    struct system system = start_gas(box, atoms, 1);
    start_heat(&system, temperature, 1);
    return system;
}

static void a_thin_gas_obeys_the_gas_law(G_GNUC_UNUSED void **state)
{
    const struct box box = {2400, 45, true};
    struct system system = gas(box, 1600, 4);
    struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01});
    struct drive bath = {THERMOSTAT_LANGEVIN, .temperature = 4, .friction = 0.15};
    bath.lid_speed = -1.5;
    test_run(engine, bath, 1000);
    bath.lid_speed = 0;
    test_run(engine, bath, 800);
    const struct stats *stats = test_run(engine, bath, 4000);
    assert_near(stats->lid_drop, 15, 1e-6);
    /* The atoms' centres keep half an atom from the floor and the lid. */
    const double area = box.width * (box.height - stats->lid_drop - 1);
    const double ratio = stats->lid_pressure * area / (system.count * bath.temperature);
    print_message("PA / NT is %.3f\n", ratio);
    assert_near(ratio, 1, 0.1);
    engine_destroy(engine);
    system_finish(&system);
}

static void its_work_is_the_energy_gained(G_GNUC_UNUSED void **state)
{
    const struct box box = {40, 40, true};
    struct system system = gas(box, 400, 1);
    struct engine *engine = test_engine((struct engine_setup){&system, .gravity = 0.012});
    const struct stats *stats = test_run(engine, test_langevin(1), 300);
    for (int way = -1; way <= 1; way += 2) {
        const struct stats before = *stats;
        test_run(engine, (struct drive){THERMOSTAT_NONE, .lid_speed = way * 1.5}, 2500);
        const double work = stats->lid_pressure * box.width * (stats->lid_drop - before.lid_drop);
        const double gained = (total_energy(stats) - total_energy(&before)) * system.count;
        print_message("work %.1f, energy gained %.1f\n", work, gained);
        assert_near(gained / work, 1, 0.01);
        assert_true((before.heat - stats->heat) * way > 0.3);

        assert_true(engine_read_atoms(engine, system.atoms));
        double near = 0;
        for (uint32_t i = 0; i < system.count; i++) {
            assert_between(system.atoms[i].y, 0, box.height - stats->lid_drop);
            near += system.atoms[i].y > box.height - stats->lid_drop - LID_LAYER;
        }
        assert_near(stats->lid_density * box.width * LID_LAYER, near, 1.5);
    }
    test_run(engine, (struct drive){THERMOSTAT_NONE, .lid_speed = 1}, 10);
    assert_near(stats->lid_drop, 0, 0);
    engine_destroy(engine);
    system_finish(&system);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thin_gas_obeys_the_gas_law),
        cmocka_unit_test(its_work_is_the_energy_gained),
    };
    return RUN_ON_ENGINES(tests);
}
