/* The loop as the kiosk drives it: overlapped physics, a trial, and a GPU that comes and goes. */
#include "app/loop/loop.h"
#include "gpu/offscreen.h"
#include "tests/support/test.h"

struct bench {
    struct settings settings;
    struct gpu *gpu;
    struct gpu_offscreen *image;
    struct loop *loop;
    time_us now;
};

static void open_gpu(struct bench *bench)
{
    bench->gpu = gpu_create(NULL);
    assert_non_null(bench->gpu);
    bench->image = gpu_offscreen_create(bench->gpu, 320, 200);
    assert_non_null(bench->image);
}

static void close_gpu(struct bench *bench)
{
    loop_drop_gpu(bench->loop);
    gpu_offscreen_destroy(g_steal_pointer(&bench->image));
    gpu_destroy(g_steal_pointer(&bench->gpu));
}

/* The droplets, with two settings more. */
static void start(struct bench *bench, const char *atoms, const char *engine)
{
    settings_defaults(&bench->settings);
    assert_true(settings_set(&bench->settings, "exhibit.scene=droplets"));
    assert_true(settings_set(&bench->settings, atoms));
    assert_true(settings_set(&bench->settings, engine));
    open_gpu(bench);
    bench->loop =
        loop_create(&(struct loop_options){&bench->settings, bench->gpu, 320, 200, .seed = 1});
    assert_non_null(bench->loop);
}

static struct loop_state run(struct bench *bench, int frames)
{
    while (frames-- > 0)
        assert_int_equal(loop_frame(bench->loop, bench->now += SECONDS(0.03),
                                    bench->image ? gpu_offscreen_target(bench->image) : NULL),
                         FAULT_NONE);
    return loop_state(bench->loop);
}

static void the_visitors_turn_outlives_engines_and_gpus(void **state)
{
    (void)state;
    static struct bench bench;
    start(&bench, "simulation.atoms=300", "simulation.engine=auto");
    loop_handle(bench.loop, &(struct event){.kind = EVENT_KNOB, .detents = -9});
    const struct loop_state before = run(&bench, 3);
    assert_true(before.physics_advanced);
    assert_string_equal(before.engine, "cpu");

    assert_true(settings_set(&bench.settings, "simulation.engine=gpu"));
    loop_apply_settings(bench.loop, &bench.settings);
    assert_string_equal(run(&bench, 3).engine, "gpu");
    assert_int_equal(loop_refresh(bench.loop, gpu_offscreen_target(bench.image)), FAULT_NONE);

    /* First the screen sleeps, and then the device is lost. */
    for (unsigned lost = 0; lost < 2; lost++) {
        bench.gpu->status = lost ? VK_ERROR_DEVICE_LOST : VK_SUCCESS;
        if (lost)
            assert_int_equal(vkDeviceWaitIdle(bench.gpu->device), VK_SUCCESS);
        close_gpu(&bench);
        assert_false(run(&bench, 2).physics_advanced);
        open_gpu(&bench);
        assert_true(loop_attach_gpu(bench.loop, bench.gpu, lost));
        const struct loop_state after = run(&bench, 3);
        assert_true(after.physics_advanced && after.steps > before.steps);
        assert_string_equal(after.engine, lost ? "cpu" : "gpu");
        assert_int_equal(after.mode, MODE_VISITOR);
        assert_int_equal(after.scene, SCENE_DROPLETS);
        assert_near(after.target_temperature, before.target_temperature, 0);
    }

    loop_show_notice(bench.loop, "Line 3", bench.now + SECONDS(0.05));
    assert_string_equal(run(&bench, 1).view->notice, "Line 3");
    assert_null(run(&bench, 1).view->notice);
    close_gpu(&bench);
    loop_destroy(bench.loop);
}

/* Each step costs a millisecond of made-up time, which passes outside the loop, as it does where
 * the picture is read back or presented behind the steps. */
static void a_slow_gpu_gets_fewer_steps_wherever_the_wait_falls(void **state)
{
    (void)state;
    static struct bench bench;
    start(&bench, "scene.droplets.atoms=200", "simulation.engine=gpu");
    time_us frame = SECONDS(0.03);
    for (int i = 0; i < 30; i++) {
        const uint64_t before = loop_state(bench.loop).steps;
        assert_int_equal(
            loop_frame(bench.loop, bench.now += frame, gpu_offscreen_target(bench.image)),
            FAULT_NONE);
        assert_non_null(gpu_offscreen_read(bench.image));
        frame = SECONDS(0.02 + 0.001 * (double)(loop_state(bench.loop).steps - before));
    }
    assert_in_range(frame, SECONDS(0.025), SECONDS(0.045));
    close_gpu(&bench);
    loop_destroy(bench.loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_visitors_turn_outlives_engines_and_gpus),
        cmocka_unit_test(a_slow_gpu_gets_fewer_steps_wherever_the_wait_falls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
