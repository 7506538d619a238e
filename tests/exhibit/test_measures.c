#include <math.h>

#include "app/physics/random.h"
#include "app/visitor/exhibit/ease.h"
#include "tests/support/rig.h"
#include "tests/support/test.h"

enum { SIDE = 120, ATOMS = SIDE * SIDE };

/* The lattice's angle in degrees at a place in the unit square; NAN for liquid. */
typedef double pattern(double x, double y);

static struct grain_count count_grains(pattern *angle_at, bool walls)
{
    g_autofree sprite *sprites = g_new0(sprite, ATOMS);
    uint64_t random = random_mix(3);
    for (uint32_t i = 0; i < ATOMS; i++) {
        const uint32_t row = i / SIDE;
        const double x = (i % SIDE + 0.5) / SIDE;
        const double y = (row + 0.5) / SIDE;
        const double angle =
            6 * G_PI / 180 * (angle_at(x, y) + 3 * (random_uniform(&random) - 0.5));
        sprites[i] = (sprite){.x = (uint32_t)(x * 0x1p32), .y = (uint32_t)(y * 0x1p32)};
        if (!isnan(angle))
            sprites[i].order = (uint16_t)(int16_t)(30000 * cos(angle)) |
                               (uint32_t)(uint16_t)(int16_t)(30000 * sin(angle)) << 16;
    }
    struct grains *grains = grains_create((struct box){1.07 * SIDE, 1.07 * SIDE, walls}, ATOMS);
    /* The second count must owe nothing to the first. */
    for (int counts = 0, frames = 0; counts < 2; frames++) {
        uint32_t first = 0;
        assert_true(grains_wanted(grains, &first) <= grains_slice(grains) && frames < 20);
        counts += grains_work(grains, sprites + first);
    }
    const struct grain_count result = grains_result(grains);
    grains_destroy(grains);
    return result;
}

static double chessboard(double x, double y)
{
    return 15 * ((int)(x * 4) % 2) + 30 * ((int)(y * 4) % 2);
}

static double stripe(double x, double y)
{
    (void)y;
    return x < 0.25 || x > 0.75 ? 59.9 : 15;
}

static double sixty_is_zero(double x, double y)
{
    return x < y ? 59.5 : 0.5;
}

static double islands(double x, double y)
{
    const bool speck = hypot(x - 0.5, y - 0.1) < 0.015;
    return speck || hypot(fabs(x - 0.5) - 0.25, y - 0.5) < 0.2 ? 10 : NAN;
}

static double bend(double x, double y)
{
    (void)y;
    return 30 * x;
}

static void grains_are_connected_regions_of_one_orientation(void **state)
{
    (void)state;
    assert_int_equal(count_grains(chessboard, false).count, 16);
    assert_near(count_grains(chessboard, false).biggest, 1.0 / 16, 0.01);
    assert_int_equal(count_grains(stripe, false).count, 2);
    assert_int_equal(count_grains(stripe, true).count, 3);
    assert_int_equal(count_grains(sixty_is_zero, true).count, 1);
    assert_int_equal(count_grains(islands, true).count, 2);
    assert_between(count_grains(bend, true).count, 2, 5);
}

static void noise_at_any_border_does_not_flicker_the_phase(void **state)
{
    uint64_t random = random_mix(7);
    for (int level = 0; level <= 40; level++) {
        struct rig *rig = rig_create(state, "exhibit.scene=droplets", NULL);
        rig_turn(rig, 2);
        rig->sample.stats.heat = rig->view.target_temperature;
        unsigned changes = 0;
        for (int frame = 0; frame < 1500; frame++) {
            const double noise = 2 * random_uniform(&random) - 1;
            rig->sample.stats.ordered_fraction = fmax(0, (level - 20) * 0.025 + 0.05 * noise);
            rig->sample.stats.bonds = 2 + level * 0.1 + 0.15 * noise;
            rig->sample.stats.loose_fraction = 0.15;
            const enum phase before = rig->view.phase;
            rig_run(rig, 0);
            changes += frame > 250 && rig->view.phase != before;
        }
        assert_true(changes <= 1);
    }
}

/* Moves the measures evenly to these values, with the energy that such atoms would have. */
static void drift_to(struct rig *rig, double order, double bonds, double seconds)
{
    struct stats *stats = &rig->sample.stats;
    for (int left = (int)(seconds * 50); left > 0; left--) {
        stats->ordered_fraction += (order - stats->ordered_fraction) / left;
        stats->bonds += (bonds - stats->bonds) / left;
        stats->loose_fraction = fmax(4.4 - stats->bonds, 0) / 4;
        stats->potential_energy = -0.45 * stats->bonds;
        rig_run(rig, 0);
    }
}

static void a_change_is_named_only_while_it_happens(void **state)
{
    struct rig *rig = rig_create(state, "exhibit.scene=jar", NULL);
    const struct {
        int detents;
        double order, bonds;
        enum phase meanwhile, at_rest;
    } story[] = {
        {48, 0.9, 5.8, PHASE_SOLID, PHASE_SOLID},
        {0, 0.3, 5.2, PHASE_MELTING, PHASE_SOLID_AND_LIQUID},
        {0, 0.45, 5.4, PHASE_SOLID_AND_LIQUID, PHASE_SOLID_AND_LIQUID}, /* nothing is cooling */
        {0, 0.1, 4.6, PHASE_MELTING, PHASE_SOLID_AND_LIQUID},
        {0, 0, 4.2, PHASE_LIQUID, PHASE_LIQUID},
        {0, 0, 3, PHASE_BOILING, PHASE_LIQUID_AND_GAS},
        {0, 0, 1.5, PHASE_GAS, PHASE_GAS},
        {-48, 0, 3.3, PHASE_CONDENSING, PHASE_LIQUID_AND_GAS},
        {0, 0.02, 4.6, PHASE_LIQUID, PHASE_LIQUID},
        {0, 0.4, 5.2, PHASE_FREEZING, PHASE_SOLID_AND_LIQUID},
        {0, 0.9, 5.6, PHASE_SOLID, PHASE_SOLID},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(story); i++) {
        rig_turn(rig, story[i].detents);
        drift_to(rig, story[i].order, story[i].bonds, 2);
        assert_int_equal(rig->view.phase, story[i].meanwhile);
        rig_run(rig, 1.5);
        assert_int_equal(rig->view.phase, story[i].at_rest);
        rig_run(rig, 1);
    }
}

static void a_noisy_count_stands_still(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    rig_turn(rig, 10);
    uint64_t random = random_mix(8);
    for (int frame = 0; frame < 1000; frame++) {
        const unsigned before = rig->view.grains;
        if (frame % 5 == 0)
            rig->sample.grains.count = 17 + (unsigned)(7 * random_uniform(&random));
        rig_run(rig, 0);
        assert_in_range(rig->view.grains, 18, 22);
        assert_in_range(rig->view.grains + 2 - before, 0, 4);
    }
}

static void plots_stay_in_their_frame_and_never_tangle(void **state)
{
    struct rig *rig = rig_create(state, NULL);
    for (int second = 0; second < 400; second++) {
        rig->sample.stats.potential_energy = -1 + 3 * sin(second * 0.11);
        rig->sample.stats.heat = 0.8 + 0.7 * sin(second * 0.11);
        rig_run(rig, 1);
        const struct plot *plot = &rig->view.plot;
        assert_int_equal(plot->kind == PLOT_HEATING,
                         rig->view.scene == SCENE_JAR || rig->view.scene == SCENE_WATER);
        for (uint32_t i = 0; i < plot->count; i++) {
            assert_between(plot->points[i].x, i ? plot->points[i - 1].x + 1e-9 : 0, 1.000001);
            assert_between(plot->points[i].y, 0, 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grains_are_connected_regions_of_one_orientation),
        rig_test(noise_at_any_border_does_not_flicker_the_phase),
        rig_test(a_change_is_named_only_while_it_happens),
        rig_test(a_noisy_count_stands_still),
        rig_test(plots_stay_in_their_frame_and_never_tangle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
