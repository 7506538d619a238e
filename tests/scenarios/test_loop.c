/* The loop as the kiosk drives it: overlapped physics, a trial, and a GPU that comes and goes. */
#include "app/loop/loop.h"
#include "gpu/offscreen.h"
#include "tests/support/test.h"

struct fixture {
    struct settings settings;
    struct gpu *gpu;
    struct gpu_offscreen *image;
    struct loop *loop;
    time_us now;
};

static void open_gpu(struct fixture *fixture)
{
    fixture->gpu = gpu_create(NULL);
    assert_non_null(fixture->gpu);
    fixture->image = gpu_offscreen_create(fixture->gpu, 320, 200);
    assert_non_null(fixture->image);
}

static void close_gpu(struct fixture *fixture)
{
    loop_drop_gpu(fixture->loop);
    gpu_offscreen_destroy(g_steal_pointer(&fixture->image));
    gpu_destroy(g_steal_pointer(&fixture->gpu));
}

/* The droplets, with two settings more. */
static void start(struct fixture *fixture, const char *atoms, const char *engine)
{
    settings_defaults(&fixture->settings);
    assert_true(settings_set(&fixture->settings, "exhibit.scene=droplets"));
    assert_true(settings_set(&fixture->settings, atoms));
    assert_true(settings_set(&fixture->settings, engine));
    open_gpu(fixture);
    fixture->loop =
        loop_create(&(struct loop_options){&fixture->settings, fixture->gpu, 320, 200, .seed = 1});
    assert_non_null(fixture->loop);
}

static struct loop_state run(struct fixture *fixture, int frames)
{
    while (frames-- > 0)
        assert_int_equal(loop_frame(fixture->loop, fixture->now += SECONDS(0.03),
                                    fixture->image ? gpu_offscreen_target(fixture->image) : NULL),
                         FAULT_NONE);
    return loop_state(fixture->loop);
}

static void the_visitors_turn_outlives_engines_and_gpus(void **state)
{
    (void)state;
    static struct fixture fixture;
    start(&fixture, "simulation.atoms=300", "simulation.engine=auto");
    loop_handle(fixture.loop, &(struct event){.kind = EVENT_KNOB, .detents = -9});
    const struct loop_state before = run(&fixture, 3);
    assert_true(before.physics_advanced);
    assert_string_equal(before.engine, "cpu");

    assert_true(settings_set(&fixture.settings, "simulation.engine=gpu"));
    loop_apply_settings(fixture.loop, &fixture.settings);
    assert_string_equal(run(&fixture, 3).engine, "gpu");
    assert_int_equal(loop_refresh(fixture.loop, gpu_offscreen_target(fixture.image)), FAULT_NONE);

    /* First the screen sleeps, and then the device is lost. */
    for (unsigned lost = 0; lost < 2; lost++) {
        fixture.gpu->status = lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
        if (lost)
            assert_int_equal(vkDeviceWaitIdle(fixture.gpu->device), VK_SUCCESS);
        close_gpu(&fixture);
        assert_false(run(&fixture, 2).physics_advanced);
        open_gpu(&fixture);
        assert_true(loop_attach_gpu(fixture.loop, fixture.gpu, lost));
        const struct loop_state after = run(&fixture, 3);
        assert_true(after.physics_advanced && after.steps > before.steps);
        assert_string_equal(after.engine, lost ? "cpu" : "gpu");
        assert_int_equal(after.mode, MODE_VISITOR);
        assert_int_equal(after.scene, SCENE_DROPLETS);
        assert_near(after.target_temperature, before.target_temperature, 0);
    }

    loop_show_notice(fixture.loop, "Line 3", fixture.now + SECONDS(0.05));
    assert_string_equal(run(&fixture, 1).view->notice, "Line 3");
    assert_null(run(&fixture, 1).view->notice);
    close_gpu(&fixture);
    loop_destroy(fixture.loop);
}

/* Each step costs a millisecond of made-up time, which passes outside the loop, as it does where
 * the picture is read back or presented behind the steps. */
static void a_slow_gpu_gets_fewer_steps_wherever_the_wait_falls(void **state)
{
    (void)state;
    static struct fixture fixture;
    start(&fixture, "scene.droplets.atoms=200", "simulation.engine=gpu");
    time_us frame = SECONDS(0.03);
    for (int i = 0; i < 30; i++) {
        const uint64_t before = loop_state(fixture.loop).steps;
        assert_int_equal(
            loop_frame(fixture.loop, fixture.now += frame, gpu_offscreen_target(fixture.image)),
            FAULT_NONE);
        assert_non_null(gpu_offscreen_read(fixture.image));
        frame = SECONDS(0.02 + 0.001 * (double)(loop_state(fixture.loop).steps - before));
    }
    assert_in_range(frame, SECONDS(0.025), SECONDS(0.045));
    close_gpu(&fixture);
    loop_destroy(fixture.loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_visitors_turn_outlives_engines_and_gpus),
        cmocka_unit_test(a_slow_gpu_gets_fewer_steps_wherever_the_wait_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
