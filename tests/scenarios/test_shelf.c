/* Real atoms that are kept, photographed and brought back, on both engines. */
#include <math.h>

#include "app/loop/loop.h"
#include "app/visitor/exhibit/photo.h"
#include "gpu/device.h"
#include "tests/support/test.h"

enum { RATE = 15, WIDTH = 640, HEIGHT = 360 };

struct run {
    struct settings settings;
    struct gpu *gpu;
    struct loop *loop;
    const struct view *view;
    time_us now;
};

static void wait_for(struct run *run, double seconds)
{
    for (const time_us end = run->now + SECONDS(seconds); run->now < end;) {
        run->now += SECONDS(1) / RATE;
        assert_int_equal(loop_frame(run->loop, run->now, NULL), FAULT_NONE);
    }
}

static void tap(struct run *run, enum control control)
{
    loop_obey(run->loop, &(struct script_command){run->now, SCRIPT_CONTROL, control, 0});
}

static void set(struct run *run, double temperature, double seconds)
{
    loop_obey(run->loop, &(struct script_command){run->now, SCRIPT_TEMPERATURE, 0, temperature});
    wait_for(run, seconds);
}

static int finish(void **state)
{
    struct run *run = g_steal_pointer(state);
    if (run) {
        loop_destroy(run->loop);
        gpu_destroy(run->gpu);
    }
    g_free(run);
    return 0;
}

static struct run *with_a_mosaic(void **state, const char *engine)
{
    finish(state);
    struct run *run = *state = g_new0(struct run, 1);
    settings_defaults(&run->settings);
    assert_true(settings_set(&run->settings, "simulation.atoms=1500") &&
                settings_set(&run->settings, engine));
    run->gpu = gpu_create(NULL);
    assert_non_null(run->gpu);
    run->loop = loop_create(&(struct loop_options){&run->settings, run->gpu, WIDTH, HEIGHT,
                                                   .seed = 4, .virtual_pace = true});
    assert_non_null(run->loop);
    run->view = loop_state(run->loop).view;
    set(run, 1.5, 1.5);
    set(run, 0.15, 5);
    assert_int_equal(run->view->phase, PHASE_SOLID);
    return run;
}

static struct photo *copy_of(const struct photo *photo)
{
    assert_non_null(photo);
    return g_memdup2(photo, sizeof *photo + sizeof *photo->cells * (size_t)photo->columns *
                                                (size_t)photo->rows);
}

/* 1 for the same crystals, about 0 for unrelated ones. */
static double likeness(const struct photo *a, const struct photo *b)
{
    double both = 0, first = 0, second = 0;
    for (int i = 0; i < a->columns * a->rows; i++) {
        const struct photo_cell p = a->cells[i], q = b->cells[i];
        both += p.real * q.real + p.imaginary * q.imaginary;
        first += p.real * p.real + p.imaginary * p.imaginary;
        second += q.real * q.real + q.imaginary * q.imaginary;
    }
    return both / sqrt(first * second);
}

/* Leaving is what has the present atoms photographed. */
static void assert_shows(struct run *run, const struct photo *expected)
{
    assert_true(run->view->scene == SCENE_CRYSTALS && !run->view->undo.offered);
    assert_near(run->view->target_temperature, 0.15, 1e-6);
    tap(run, CONTROL_SCENE + SCENE_JAR);
    wait_for(run, 0.1);
    assert_non_null(run->view->undo.photo.photo);
    assert_between(likeness(run->view->undo.photo.photo, expected), 0.85, 1);
}

static void the_same_crystals_come_back_by_undo_and_by_their_button(void **state)
{
    static const char *const engines[] = {"simulation.engine=cpu", "simulation.engine=gpu"};
    for (size_t i = 0; i < G_N_ELEMENTS(engines); i++) {
        struct run *run = with_a_mosaic(state, engines[i]);
        tap(run, CONTROL_QUENCH);
        wait_for(run, 2);
        g_autofree struct photo *made = copy_of(run->view->undo.photo.photo);
        assert_int_not_equal(run->view->phase, PHASE_SOLID);
        tap(run, CONTROL_UNDO);
        wait_for(run, 0.8);
        assert_shows(run, made);
        wait_for(run, 0.8);
        tap(run, CONTROL_SCENE + SCENE_CRYSTALS);
        wait_for(run, 1.2);
        assert_shows(run, made);
    }
}

static void what_is_kept_outlasts_the_gpu_and_what_is_not_is_not_offered(void **state)
{
    for (int in_time = 0; in_time < 2; in_time++) {
        struct run *run = with_a_mosaic(state, "simulation.engine=cpu");
        tap(run, CONTROL_SCENE + SCENE_DROPLETS);
        wait_for(run, in_time);
        loop_drop_gpu(run->loop);
        wait_for(run, 1);
        assert_true(loop_attach_gpu(run->loop, run->gpu, true));
        wait_for(run, 0.6);
        assert_int_equal(run->view->undo.offered, in_time);
        g_autofree struct photo *made = in_time ? copy_of(run->view->undo.photo.photo) : NULL;
        tap(run, in_time ? CONTROL_UNDO : CONTROL_SCENE + SCENE_CRYSTALS);
        wait_for(run, 0.8);
        assert_true(run->view->scene == SCENE_CRYSTALS && loop_state(run->loop).physics_advanced);
        if (made)
            assert_shows(run, made);
    }
}

/* Few molecules of cold ice turn in a second. The GPU engine lacks water, so the CPU runs it. */
static void water_comes_back_with_its_angles(void **state)
{
    struct run *run = with_a_mosaic(state, "simulation.engine=gpu");
    struct atom *seen[2];
    for (int visit = 0; visit < 2; visit++) {
        tap(run, CONTROL_SCENE + SCENE_CRYSTALS);
        wait_for(run, 0.8);
        tap(run, CONTROL_SCENE + SCENE_WATER);
        wait_for(run, 0.8);
        assert_string_equal(loop_state(run->loop).engine, "cpu");
        seen[visit] = g_new(struct atom, run->view->atom_count);
        assert_true(loop_read_atoms(run->loop, seen[visit]));
    }
    double alike = 0;
    for (uint32_t i = 0; i < run->view->atom_count; i++)
        alike += cosf(seen[0][i].angle - seen[1][i].angle);
    assert_between(alike / run->view->atom_count, 0.5, 1);
    g_free(seen[0]);
    g_free(seen[1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_same_crystals_come_back_by_undo_and_by_their_button, finish),
        cmocka_unit_test_teardown(water_comes_back_with_its_angles, finish),
        cmocka_unit_test_teardown(what_is_kept_outlasts_the_gpu_and_what_is_not_is_not_offered,
                                  finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
