/* Pictures of perfect crystals, whose right look is known. */
#include <math.h>

#include "app/physics/cpu/engine.h"
#include "app/physics/start.h"
#include "app/visitor/exhibit/layout.h"
#include "gpu/engine.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

#define SPACING 1.14
enum { WIDTH = 400, HEIGHT = 240, HUES = 24 };

static struct rect viewport_of(const struct studio *studio)
{
    return layout_make(&studio->settings, WIDTH, HEIGHT, 0).viewport;
}

static struct picture draw_system(struct studio *studio, struct system system, bool on_gpu)
{
    const struct engine_setup setup = {.system = &system, .dt = 0.005, .threads = 1};
    struct engine *engine =
        on_gpu ? gpu_engine_create(studio->gpu, &setup) : cpu_engine_create(&setup);
    assert_non_null(engine);
    const struct view view = {.box = system.box,
                              .atom_count = system.count,
                              .fade = 1,
                              .plot.kind = PLOT_CRYSTALLINE,
                              .calm = studio->settings.exhibit_calm};
    const struct picture picture = studio_draw(studio, &view, engine);
    assert_true(renderer_take_atoms(studio->renderer, NULL));
    engine_destroy(engine);
    system_finish(&system);
    return picture;
}

/* One crystal over the whole viewport, with this many pixels from atom to atom. */
static struct system fine_lattice(const struct studio *studio, double pixels)
{
    const uint32_t columns = (uint32_t)(viewport_of(studio).width / pixels);
    const uint32_t rows = 2 * (uint32_t)(viewport_of(studio).height / pixels / sqrt(3) + 1);
    return start_lattice(start_lattice_box(columns, rows, 2 / sqrt(3) / SPACING / SPACING), columns,
                         rows);
}

/* A round crystal in the middle of the viewport, turned by some degrees. */
static struct system turned_crystal(double degrees)
{
    struct system system = system_create((struct box){48, 22, false}, 400);
    const double c = cos(degrees * G_PI / 180), s = sin(degrees * G_PI / 180);
    system.count = 0;
    for (int row = -12; row <= 12; row++)
        for (int column = -18; column <= 18; column++) {
            const double x = (column + row / 2.0) * SPACING, y = row * sqrt(3) / 2 * SPACING;
            if (hypot(x, y) < 9)
                system.atoms[system.count++] =
                    (struct atom){.x = 24 + x * c - y * s, .y = 11 + x * s + y * c};
        }
    return system;
}

/* As dense as a crystal, but with no sixfold order: it is drawn like a boundary or a liquid. Each
 * atom moves against its four neighbours with this `heat`, and all together at `drift`. */
static struct system square_lattice(double heat, double drift)
{
    struct system system = system_create((struct box){44 * 1.07, 20 * 1.07, false}, 44 * 20);
    for (uint32_t i = 0; i < system.count; i++) {
        const uint32_t column = i % 44, row = i / 44;
        const double against = sqrt(heat / 1.6) * ((column + row) % 2 ? 1 : -1);
        system.atoms[i] =
            (struct atom){.x = column * 1.07, .y = row * 1.07, .vx = (float)(drift + against)};
    }
    return system;
}

static struct light light_in_the_middle(struct studio *studio, struct system system, bool on_gpu)
{
    const struct picture picture = draw_system(studio, system, on_gpu);
    const struct light light =
        picture_mean(picture, rect_around(rect_centre(viewport_of(studio)), 30, 30));
    g_free(picture.pixels);
    return light;
}

static void tiny_atoms_neither_darken_nor_make_moire(void **state)
{
    static const double spacings[] = {12, 6, 4.7, 4.1, 3.5, 3.03, 2.5, 2.03, 1.5, 1.02, 0.7};

    struct studio *studio = *state;
    studio_set(studio, WIDTH, HEIGHT, NULL);
    struct rect viewport = rect_inset(viewport_of(studio), 2, 2);
    const struct rect rail = layout_make(&studio->settings, WIDTH, HEIGHT, 0).rail;
    rect_cut_left(&viewport, rail.x + rail.width, 0);
    double reference = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(spacings); i++) {
        const struct picture picture =
            draw_system(studio, fine_lattice(studio, spacings[i]), false);
        const double mean = luminance_of(picture_mean(picture, viewport));
        reference = i ? reference : mean;
        /* Blocks of three atoms or more each way average the lattice out, and leave its beats. */
        const int block = MAX((int)lround(3 * spacings[i]), 6);
        double worst = 0;
        for (int y = 0; y + block < (int)viewport.height; y += block)
            for (int x = 0; x + block < (int)viewport.width; x += block) {
                const struct rect part = {viewport.x + (float)x, viewport.y + (float)y,
                                          (float)block, (float)block};
                worst = fmax(worst, fabs(luminance_of(picture_mean(picture, part)) / mean - 1));
            }
        print_message("%5.2f pixels an atom: %3.0f%% as bright, bands of %.1f%%\n", spacings[i],
                      100 * mean / reference, 100 * worst);
        assert_between(mean / reference, 0.88, 1.12);
        assert_between(worst, 0, 0.07);
        g_free(picture.pixels);
    }
}

static void a_periodic_box_has_no_rim(void **state)
{
    struct studio *studio = *state;
    studio_set(studio, WIDTH, HEIGHT, NULL);
    struct system system = fine_lattice(studio, 16);
    for (uint32_t i = 0; i < system.count; i++) /* puts half of the seam's atoms just inside it */
        system.atoms[i].x =
            fmod(system.atoms[i].x - system.atoms[0].x + 1e-3 + system.box.width, system.box.width);
    const struct picture picture = draw_system(studio, system, false);
    const struct rect viewport = viewport_of(studio);
    const double mean = luminance_of(picture_mean(picture, viewport));
    for (int x = 0; x < WIDTH; x += WIDTH - 1)
        assert_between(
            luminance_of(picture_mean(picture, (struct rect){(float)x, 0, 1, viewport.height})),
            0.75 * mean, 1.25 * mean);
    g_free(picture.pixels);
}

static void both_engines_give_the_same_picture(void **state)
{
    struct studio *studio = *state;
    studio_set(studio, WIDTH, HEIGHT, NULL);
    const struct picture cpu = draw_system(studio, turned_crystal(17), false);
    const struct picture gpu = draw_system(studio, turned_crystal(17), true);
    assert_int_equal(renderer_cost(studio->renderer).sprite_bytes, 0);
    assert_int_equal(picture_differences(cpu, gpu, picture_rect(cpu), 2), 0);
    assert_true(
        luminance_of(picture_mean(gpu, rect_around(rect_centre(viewport_of(studio)), 9, 9))) > 0.1);
    g_free(cpu.pixels);
    g_free(gpu.pixels);
}

/* A light as seen through `eye`. */
static struct lab seen(const double eye[3][3], struct light light)
{
    double c[3];
    for (int i = 0; i < 3; i++)
        c[i] = fmax(eye[i][0] * light.red + eye[i][1] * light.green + eye[i][2] * light.blue, 0);
    return lab_of((struct light){c[0], c[1], c[2]});
}

static double difference(struct lab p, struct lab q)
{
    return hypot(p.l - q.l, hypot(p.a - q.a, p.b - q.b));
}

static void check_eye(const char *name, const double eye[3][3], const struct light *hues,
                      struct light liquid)
{
    double apart = INFINITY, lighter = INFINITY;
    for (int i = 0; i < HUES; i++) {
        lighter = fmin(lighter, seen(eye, hues[i]).l - seen(eye, liquid).l);
        for (int step = HUES / 6; step <= HUES / 2; step++)
            apart = fmin(apart, difference(seen(eye, hues[i]), seen(eye, hues[(i + step) % HUES])));
    }
    print_message("%s: grains 10 degrees apart differ by %.1f; boundaries are %.1f darker\n", name,
                  apart, lighter);
    assert_between(apart, 12, 200);
    assert_between(lighter, 10, 100);
}

static void grains_stay_distinct_for_colour_blind_visitors(void **state)
{
    /* Machado, Oliveira and Fernandes (2009), at full severity, on linear light. */
    static const double typical[3][3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    static const double protanopia[3][3] = {{0.152286, 1.052583, -0.204868},
                                            {0.114503, 0.786281, 0.099216},
                                            {-0.003882, -0.048116, 1.051998}};
    static const double deuteranopia[3][3] = {{0.367322, 0.860646, -0.227968},
                                              {0.280085, 0.672501, 0.047413},
                                              {-0.011820, 0.042940, 0.968881}};
    static const double heats[] = {0, 0.7, 0.9}; /* cold, warm and melting */
    struct studio *studio = *state;
    for (int calm = 0; calm < 2; calm++) {
        studio_set(studio, WIDTH, HEIGHT, calm ? "exhibit.calm=yes" : NULL, NULL);
        struct light lights[HUES];
        for (int i = 0; i < HUES; i++)
            lights[i] = light_in_the_middle(studio, turned_crystal(60.0 * i / HUES), false);
        for (size_t i = 0; i < G_N_ELEMENTS(heats); i++) {
            const struct light boundary =
                light_in_the_middle(studio, square_lattice(heats[i], 0), false);
            check_eye("typical", typical, lights, boundary);
            check_eye("protanopia", protanopia, lights, boundary);
            check_eye("deuteranopia", deuteranopia, lights, boundary);
        }
    }
}

/* Lightness alone tells the heat, so it reads without colour vision. */
static void hotter_is_lighter_and_drift_is_not_heat(void **state)
{
    static const double heats[] = {0.3, 0.7, 1, 1.25, 1.5, 2.2, 3.5};
    struct studio *studio = *state;
    studio_set(studio, WIDTH, HEIGHT, NULL);
    double last = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(heats); i++) {
        const struct lab still =
            lab_of(light_in_the_middle(studio, square_lattice(heats[i], 0), false));
        const struct lab carried =
            lab_of(light_in_the_middle(studio, square_lattice(heats[i], 2), i % 3 == 0));
        assert_between(difference(still, carried), 0, 1);
        assert_between(still.l, last + 3, 100);
        assert_true(heats[i] < 0.9 ? still.b < -10 : still.b > 10); /* blue, or ember to gold */
        last = still.l;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiny_atoms_neither_darken_nor_make_moire),
        cmocka_unit_test(a_periodic_box_has_no_rim),
        cmocka_unit_test(both_engines_give_the_same_picture),
        cmocka_unit_test(grains_stay_distinct_for_colour_blind_visitors),
        cmocka_unit_test(hotter_is_lighter_and_drift_is_not_heat),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
