/* Plays a busy visit through the real loop and times what the picture costs.
 * Usage: picture [WxH [section.key=value...]] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "app/cli/replay/script.h"
#include "app/visitor/exhibit/grains.h"
#include "app/visitor/ui/renderer_probe.h"
#include "tests/support/bench.h"
#include "tests/support/wrap.h"

enum { RATE = 60, FRAMES = 15 * RATE };

static const char visit[] = "0 temperature 1.5\n 1.5 quench\n 2 tap language\n 3 down 0 0.3 0.4\n"
                            "3.5 move 0 0.5 0.5\n 4 up 0\n 4 tap language\n 5 tap colour\n"
                            "5.5 tap language\n 6.5 tap language\n 7.5 tap language\n"
                            "8.5 tap language\n 9 tap jar\n 10 knob 30\n 11 tap language\n"
                            "12 tap droplets\n 13 knob -20\n";

struct frame {
    double cpu_ms;        /* on the loop's thread: text, plots, recording and grain counting */
    double grains_ms;     /* of that */
    double device_ms;     /* from submission to the finished picture */
    double device_cpu_ms; /* of all threads meanwhile, for a device that is software */
    struct gpu_draw_cost cost;
    enum scene_id scene;
};

static struct frame frames[FRAMES + 1], *frame = frames;

static double clock_ms(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

// NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
WRAP(bool, grains_work, (struct grains * grains, const sprite *sprites))
{
    const double start = clock_ms(CLOCK_THREAD_CPUTIME_ID);
    const bool counted = REAL_CALL(grains_work)(grains, sprites);
    const double spent = clock_ms(CLOCK_THREAD_CPUTIME_ID) - start;
    frame->grains_ms += spent;
    frame->cpu_ms += spent;
    return counted;
}

WRAP(bool, renderer_draw,
     (struct renderer * renderer, const struct view *view, const struct gpu_target *target))
{
    const double all_start = clock_ms(CLOCK_PROCESS_CPUTIME_ID);
    const double start = clock_ms(CLOCK_THREAD_CPUTIME_ID);
    const bool drawn = REAL_CALL(renderer_draw)(renderer, view, target);
    frame->cpu_ms += clock_ms(CLOCK_THREAD_CPUTIME_ID) - start;
    const double submitted = clock_ms(CLOCK_MONOTONIC);
    const bool finished = drawn && renderer_wait(renderer);
    frame->device_ms = clock_ms(CLOCK_MONOTONIC) - submitted;
    frame->device_cpu_ms = clock_ms(CLOCK_PROCESS_CPUTIME_ID) - all_start;
    frame->cost = renderer_cost(renderer);
    frame->scene = view->scene;
    return finished;
}
// NOLINTEND(bugprone-reserved-identifier)

static bool play(struct loop *loop, const GArray *script, const struct gpu_target *target)
{
    guint next = 0;
    for (frame = frames; frame <= frames + FRAMES; frame++) {
        const time_us now = (frame - frames) * SECONDS(1) / RATE;
        for (; next < script->len && g_array_index(script, struct action, next).time < now;
             next++) {
            const struct action *action = &g_array_index(script, struct action, next);
            if (action->kind == ACTION_INPUT)
                loop_take_input(loop, &action->input, action->time);
            else
                loop_obey(loop, &action->command);
        }
        if (loop_frame(loop, now, target) != FAULT_NONE)
            return false;
    }
    return true;
}

/* The first frame loads fonts and compiles shaders, so it stands apart. */
#define ROW(name, condition, value)                                 \
    do {                                                            \
        size_t count = 0;                                           \
        for (frame = frames + 1; frame <= frames + FRAMES; frame++) \
            if (condition)                                          \
                values[count++] = (double)(value);                  \
        bench_print_row(name, values, count);                       \
    } while (0)

static void report(double pixels)
{
    static double values[FRAMES];
    printf("first frame: %.0f ms of CPU, %.0f ms on the device\n", frames[0].cpu_ms,
           frames[0].device_ms);
    bench_print_heading("each later frame");
    ROW("text, plots and grains, CPU ms", true, frame->cpu_ms);
    ROW("  grains alone", true, frame->grains_ms);
    ROW("drawing crystals, device ms", frame->scene == SCENE_CRYSTALS, frame->device_ms);
    ROW("  CPU ms of all threads", frame->scene == SCENE_CRYSTALS, frame->device_cpu_ms);
    ROW("drawing other scenes, device ms", frame->scene != SCENE_CRYSTALS, frame->device_ms);
    ROW("pixels drawn, in screens", true, frame->cost.pixels / pixels);
    ROW("textures uploaded, kB", true, (double)frame->cost.texture_bytes / 1e3);
    ROW("atoms and shapes uploaded, kB", true,
        (double)(frame->cost.sprite_bytes + frame->cost.quad_bytes) / 1e3);
    ROW("draw calls", true, frame->cost.draw_calls);
}

int main(int argc, char **argv)
{
    static struct bench bench;
    g_autofree char *problem = NULL;
    const bool opened = bench_open(&bench, argc, argv, true);
    g_autoptr(GArray) script = script_parse(visit, sizeof visit - 1, &bench.settings, &problem);
    const struct gpu_target *target = opened ? gpu_offscreen_target(bench.image) : NULL;
    const bool played = target && script && play(bench.loop, script, target);
    if (played)
        report((double)target->extent.width * target->extent.height);
    bench_close(&bench);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}
