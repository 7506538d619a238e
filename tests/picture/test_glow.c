/* No part of the exhibit is grey. With QUENCH_TEST_LONG the scenes have their full size. */
#include <math.h>

#include "app/loop/loop.h"
#include "app/visitor/exhibit/layout.h"
#include "tests/support/studio.h"
#include "tests/support/test.h"

enum { RATE = 10, FRAMES_A_LOOK = 5 };

/* CIELAB. Atoms of a bluish grey have a chroma near 10. */
#define GREY_CHROMA 20
#define BACKGROUND_LIGHTNESS 10

struct run {
    struct studio *studio;
    struct loop *loop;
    int frame;
};

struct chroma {
    double of_stage, of_atoms; /* means over all pixels, and over those that are not background */
};

static time_us now_of(const struct run *run)
{
    return run->frame * SECONDS(1) / RATE;
}

static struct run start(struct studio *studio)
{
    const bool is_long = g_getenv("QUENCH_TEST_LONG") != NULL;
    const unsigned width = is_long ? 1024 : 256, height = width * 9 / 16;
    studio_set(studio, width, height, "simulation.engine=cpu",
               is_long ? "simulation.atoms=auto" : "simulation.atoms=400", NULL);
    const struct run run = {
        studio,
        loop_create(&(struct loop_options){&studio->settings, studio->gpu, width, height, .seed = 5,
                                           .virtual_pace = true}),
        0};
    assert_non_null(run.loop);
    return run;
}

/* The chroma after some more frames, in the part of the stage that nothing lies over. */
static struct chroma look_after(struct run *run, int frames)
{
    for (int left = frames; left > 0; left--) {
        run->frame++;
        assert_int_equal(loop_frame(run->loop, now_of(run),
                                    left > 1 ? NULL : gpu_offscreen_target(run->studio->image)),
                         FAULT_NONE);
    }
    const struct picture picture = studio_read(run->studio);
    const struct rect stage =
        layout_make(&run->studio->settings, (unsigned)picture.width, (unsigned)picture.height, 0)
            .viewport;
    double sum = 0;
    unsigned all = 0, lit = 0;
    for (int y = (int)(0.35f * stage.height); y < (int)(0.95f * stage.height); y++)
        for (int x = picture.width / 6; x < picture.width * 3 / 4; x++, all++) {
            const struct lab lab = lab_of(light_of(picture_at(picture, x, y)));
            lit += lab.l > BACKGROUND_LIGHTNESS;
            sum += lab.l > BACKGROUND_LIGHTNESS ? hypot(lab.a, lab.b) : 0;
        }
    g_free(picture.pixels);
    return (struct chroma){sum / all, sum / MAX(lit, 1)};
}

static struct chroma chroma_at(struct run *run, double temperature, int seconds)
{
    loop_obey(run->loop, &(struct script_command){now_of(run), SCRIPT_TEMPERATURE,
                                                  .temperature = temperature});
    return look_after(run, seconds * RATE);
}

static void the_hot_end_is_half_as_colourful_as_the_cold(void **state)
{
    struct run run = start(*state);
    for (enum scene_id scene = 0; scene < SCENE_COUNT; scene++) {
        loop_obey(run.loop, &(struct script_command){now_of(&run), SCRIPT_SCENE, .choice = scene});
        const struct chroma cold = chroma_at(&run, 0.2, 8);
        const struct chroma hot = chroma_at(&run, 100, 12);
        print_message(
            "%-9s chroma of the stage: cold %4.1f, hot %4.1f; of the atoms: %4.1f, %4.1f\n",
            scene_names[scene], cold.of_stage, hot.of_stage, cold.of_atoms, hot.of_atoms);
        assert_between(loop_state(run.loop).view->level, 0.85, 1.15);
        assert_between(cold.of_atoms, GREY_CHROMA, INFINITY);
        assert_between(hot.of_stage, cold.of_stage / 2, INFINITY);
        assert_between(hot.of_atoms, cold.of_atoms / 2, INFINITY);
    }
    loop_destroy(run.loop);
}

static void no_three_seconds_of_the_tour_are_grey(void **state)
{
    enum { LOOKS = 3 * RATE / FRAMES_A_LOOK };
    struct run run = start(*state);
    double looks[LOOKS] = {0}, least = INFINITY;
    enum scene_id scene = 0;
    for (int look = 0, changes = 0; changes < scene_list_usual().count; look++) {
        assert_in_range(run.frame, 0, 600 * RATE);
        looks[look % LOOKS] = look_after(&run, FRAMES_A_LOOK).of_atoms;
        double mean = 0;
        for (int i = 0; i < LOOKS; i++)
            mean += looks[i] / LOOKS;
        least = look + 1 >= LOOKS ? fmin(least, mean) : least;
        changes += loop_state(run.loop).scene != scene;
        scene = loop_state(run.loop).scene;
    }
    print_message("the greyest three of %d seconds have a chroma of %.1f\n", run.frame / RATE,
                  least);
    assert_between(least, GREY_CHROMA, INFINITY);
    loop_destroy(run.loop);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hot_end_is_half_as_colourful_as_the_cold),
        cmocka_unit_test(no_three_seconds_of_the_tour_are_grey),
    };
    return cmocka_run_group_tests(tests, studio_open, studio_close);
}
