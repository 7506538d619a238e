/* Whatever the box, the crowding and the speed, the strips meet every pair exactly once. */
#include "tests/support/test.h"

#include <glib.h>
#include <math.h>

#include "app/physics/cpu/engine.h"
#include "app/physics/random.h"
#include "app/physics/start.h"
#include "shaders/laws.h"

#define TRIALS 60UL
#define LOOKS 6
#define SIDE 28

static double between(uint64_t *random, double low, double high)
{
    return low * pow(high / low, random_uniform(random));
}

/* A patch of gas anywhere in a box of any shape, over the seam too. */
static struct system random_system(uint64_t *random)
{
    const double longest = random_uniform(random) < 0.2 ? 40000 : 60;
    const struct box box = {between(random, 5, longest), between(random, 5, longest),
                            random_uniform(random) < 0.4};
    const struct box patch = {fmin(box.width, between(random, 5, 100)),
                              fmin(box.height, between(random, 5, 100)), false};
    const double count = patch.width * patch.height * between(random, 0.03, 0.8);
    struct system system = start_gas(patch, (uint32_t)CLAMP(count, 1, 500), *random);
    const double x = (box.width - (box.walls ? patch.width : 0)) * random_uniform(random);
    const double y = box.height - patch.height * (box.walls ? 1 : random_uniform(random));
    system.box = box;
    for (uint32_t i = 0; i < system.count; i++) {
        system.atoms[i].x = fmod(system.atoms[i].x + x, box.width);
        system.atoms[i].y = fmod(system.atoms[i].y + y, box.height);
    }
    start_heat(&system, between(random, 0.1, 10), *random);
    return system;
}

/* One pair at the cutoff pulls with 0.039, so a miss shows in the atom's own force. */
static void check_atom(const struct system *system, const struct atom *atom)
{
    const struct box box = system->box;
    double fx = 0;
    double fy = 0;
    double tolerance = 1e-3;
    for (const struct atom *other = system->atoms; other < system->atoms + system->count; other++) {
        double dx = atom->x - other->x;
        double dy = atom->y - other->y;
        if (!box.walls && fabs(dx) > box.width / 2)
            dx -= copysign(box.width, dx);
        if (!box.walls && fabs(dy) > box.height / 2)
            dy -= copysign(box.height, dy);
        const double r2 = dx * dx + dy * dy;
        const double force = FORCE_UNIT * law_pair_force(law_one_kind(), (float)r2);
        fx += force * dx;
        fy += force * dy;
        if (other != atom)
            tolerance += fabs(r2 - CUTOFF * CUTOFF) < 1e-4 ? 0.04 : fabs(force) * 1e-5;
    }
    assert_near(atom->fx, fx, tolerance);
    assert_near(atom->fy, fy, tolerance);
}

static void check_forces(struct engine *engine, const struct system *system)
{
    assert_true(engine_stats(engine)->sane);
    assert_true(engine_read_atoms(engine, system->atoms));
    for (uint32_t i = 0; i < system->count; i++)
        check_atom(system, &system->atoms[i]);
}

static void run_trial(uint64_t seed)
{
    uint64_t random = random_mix(seed);
    struct system system = random_system(&random);
    struct engine *engine = cpu_engine_create(&(struct engine_setup){
        .system = &system, .dt = between(&random, 0.001, 0.01), .gravity = system.box.walls});
    assert_non_null(engine);
    const struct drive drive = {
        .temperature = between(&random, 0.1, 10),
        .friction = 2,
        .finger_count = seed % 2,
        .fingers = {{system.atoms->x, system.atoms->y, 8, 0.2, 1,
                     .force = seed % 4 == 1 ? -60 : 60}},
    };
    for (int look = 0; look < LOOKS; look++) {
        check_forces(engine, &system);
        assert_true(engine_run(engine, &drive, (uint32_t)between(&random, 1, 60)));
    }
    engine_destroy(engine);
    system_finish(&system);
}

/* The worst case for a skin: two chains that start just out of reach and close head on. */
static void run_collision(uint64_t seed)
{
    uint64_t random = random_mix(seed);
    const bool sideways = seed % 3 == 0;
    const uint32_t chain = sideways ? 1 : 10;
    struct system system = system_create((struct box){SIDE, SIDE, false}, 2 * chain);
    const double start = SIDE - between(&random, 0.001, SIDE);
    const double gap = between(&random, CUTOFF, CUTOFF + 0.6);
    const float speeds[] = {(float)between(&random, 0.3, 3), -(float)between(&random, 0.3, 3)};
    for (uint32_t i = 0; i < system.count; i++) {
        const uint32_t side = i / chain;
        const double along = 2 + 1.12 * (i % chain);
        const double across = fmod(start + side * gap, SIDE);
        system.atoms[i] = !sideways ? (struct atom){along, across, .vy = speeds[side]}
                                    : (struct atom){across, along, .vx = speeds[side]};
    }
    struct engine *engine =
        cpu_engine_create(&(struct engine_setup){.system = &system, .dt = 0.01});
    for (int step = 0; step < 25; step++) {
        assert_true(engine_run(engine, &(struct drive){.thermostat = THERMOSTAT_NONE}, 1));
        check_forces(engine, &system);
    }
    engine_destroy(engine);
    system_finish(&system);
}

static void every_pair_is_met_once(void **state)
{
    g_setenv("QUENCH_VECTOR_BITS", *state, true);
    for (uint64_t seed = 0; seed < TRIALS; seed++)
        run_trial(seed);
    for (uint64_t seed = 0; seed < 3 * TRIALS; seed++)
        run_collision(seed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_pair_is_met_once, ""),
        cmocka_unit_test_prestate(every_pair_is_met_once, "128"),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
