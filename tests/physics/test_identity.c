/* What must stay the same: seeds, atoms' identities, and counters over the years. */
#include <glib.h>
#include <math.h>

#include "tests/support/engines.h"

static struct system run_from(uint64_t seed, uint64_t first_step, enum method method)
{
    struct system system = test_lattice(27, 22, 0.8, 1.5);
    struct engine *engine = test_engine((struct engine_setup){
        &system, .dt = 0.01, .method = method, .seed = seed, .first_step = first_step});
    for (uint64_t part = 1; part <= 3; part++)
        assert_int_equal(test_run(engine, test_langevin(1.5), 30)->step, first_step + 30 * part);
    assert_matches_reference(engine, &system);
    engine_destroy(engine);
    return system;
}

static bool same_atoms(struct system a, struct system b)
{
    bool same = true;
    for (uint32_t i = 0; i < a.count; i++)
        same = same && a.atoms[i].x == b.atoms[i].x && a.atoms[i].vy == b.atoms[i].vy;
    system_finish(&a);
    system_finish(&b);
    return same;
}

static void a_seed_gives_one_run(void **state)
{
    (void)state;
    for (enum method method = 0; method < test_method_count(); method++)
        assert_true(same_atoms(run_from(1, 0, method), run_from(1, 0, method)));
    assert_false(same_atoms(run_from(1, 0, 0), run_from(2, 0, 0)));
}

static void counters_pass_32_bits_without_repeating(void **state)
{
    (void)state;
    const uint64_t wrap = 1ULL << 32;
    assert_false(same_atoms(run_from(1, wrap - 40, 0), run_from(1, 2 * wrap - 40, 0)));
    assert_false(same_atoms(run_from(1, 0, 0), run_from(1, wrap, 0)));
}

static void check_sprite(const sprite *drawn, const struct atom *atom, struct box box)
{
    assert_near(remainder(ldexp(drawn->x, -32) * box.width - atom->x, box.width), 0, 1e-3);
    assert_near(remainder(ldexp(drawn->y, -32) * box.height - atom->y, box.height), 0, 1e-3);
    assert_near((drawn->state & 0xffff) / 65535.0 * SPRITE_TOP_SPEED, hypotf(atom->vx, atom->vy),
                1e-3);
}

static void atoms_keep_their_identity_through_sorting(void **state)
{
    (void)state;
    for (int walls = 0; walls < 2; walls++) {
        struct system system = test_lattice(25, 20, 0.5, 1.5);
        system.box.walls = walls;
        struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01});
        struct atom before[500];
        sprite sprites[500];
        for (int round = 0; round < 40; round++) {
            memcpy(before, system.atoms, sizeof(before));
            test_run(engine, test_langevin(1.5), 5);
            assert_true(engine_read_atoms(engine, system.atoms));
            assert_true(engine_read_sprites(engine, 0, 7, sprites));
            assert_true(engine_read_sprites(engine, 7, 493, sprites + 7));
            for (uint32_t i = 0; i < system.count; i++) {
                assert_near(remainder(system.atoms[i].x - before[i].x, system.box.width), 0, 0.4);
                assert_near(remainder(system.atoms[i].y - before[i].y, system.box.height), 0, 0.4);
                check_sprite(&sprites[i], &system.atoms[i], system.box);
            }
        }
        engine_destroy(engine);
        system_finish(&system);
    }
}

static void sprites_show_orientation_and_remember(void **state)
{
    (void)state;
    /* A lattice turned on its side is 30 degrees off: half a turn of psi6. */
    struct system system = test_lattice(20, 20, 0.9, 0);
    system.box = (struct box){system.box.height, system.box.width, false};
    for (uint32_t i = 0; i < system.count; i++)
        system.atoms[i] = (struct atom){.x = system.atoms[i].y, .y = system.atoms[i].x};
    struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01});
    sprite drawn;
    assert_true(engine_read_sprites(engine, 123, 1, &drawn));
    assert_near((int16_t)drawn.order / 32767.0, -1, 0.001);
    assert_near((int16_t)(drawn.order >> 16) / 32767.0, 0, 0.001);
    assert_near((drawn.state >> 16) / 65535.0 * SPRITE_TOP_DENSITY, 0.9, 0.05);

    test_run(engine, (struct drive){.temperature = 5, .friction = 5, .sprite_smoothing = 0.9}, 200);
    assert_true(engine_read_sprites(engine, 123, 1, &drawn));
    assert_between((int16_t)drawn.order / 32767.0, -0.99, -0.8);
    engine_destroy(engine);
    system_finish(&system);
}

/* One atom's heat scatters by 100%. */
static void sprites_show_an_even_heat_in_an_even_melt(void **state)
{
    (void)state;
    enum { COLUMNS = 27, ROWS = 22, ATOMS = COLUMNS * ROWS };
    struct system system = test_lattice(COLUMNS, ROWS, 0.8, 1.5);
    struct engine *engine = test_engine((struct engine_setup){&system, .dt = 0.01});
    for (int frame = 0; frame < 40; frame++)
        test_run(engine,
                 (struct drive){.temperature = 1.5, .friction = 5, .sprite_smoothing = 0.85}, 8);
    sprite drawn[ATOMS];
    assert_true(engine_read_sprites(engine, 0, ATOMS, drawn));
    double mean = 0, squares = 0;
    for (int i = 0; i < ATOMS; i++) {
        mean += drawn[i].heat / ATOMS;
        squares += drawn[i].heat * drawn[i].heat / ATOMS;
    }
    assert_near(mean, 1.5, 0.12);
    assert_between(sqrt(squares - mean * mean) / mean, 0.02, 0.12);
    engine_destroy(engine);
    system_finish(&system);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seed_gives_one_run),
        cmocka_unit_test(counters_pass_32_bits_without_repeating),
        cmocka_unit_test(atoms_keep_their_identity_through_sorting),
        cmocka_unit_test(sprites_show_orientation_and_remember),
        cmocka_unit_test(sprites_show_an_even_heat_in_an_even_melt),
    };
    return RUN_ON_ENGINES(tests);
}
