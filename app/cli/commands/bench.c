/* quench bench: how fast this computer is. */
#include "app/base/command.h"
#include "app/base/log.h"
#include "app/cli/bench/results.h"
#include "app/cli/replay/script.h"
#include "gpu/device.h"

#define CURVES_SHARE 0.75

extern const struct command command_bench;

static bool measure(struct results *results, double seconds)
{
    struct progress progress = progress_start();
    struct gpu *gpu = gpu_create(NULL);
    const bool timed =
        gpu && curves_measure(&results->curves, gpu, CURVES_SHARE * seconds, &progress);
    progress_clear(&progress);
    const bool done =
        timed && capacity_measure(&results->capacity, gpu, (1 - CURVES_SHARE) * seconds);
    gpu_destroy(gpu);
    return done;
}

static bool check_options(struct capacity *capacity, const char *size_text, double seconds)
{
    struct picture_size size = {1920, 1080};
    g_autofree char *problem = size_text ? script_parse_size(size_text, &size) : NULL;
    capacity->width = size.width;
    capacity->height = size.height;
    if (problem)
        log_error("--size: %s", problem);
    else if (!(capacity->frame_rate >= 10 && capacity->frame_rate <= 240))
        log_error("--rate is %g; the range is 10 to 240", capacity->frame_rate);
    else if (!(seconds > 0 && seconds <= 3600))
        log_error("--seconds is %g; it must be over 0 and at most 3600", seconds);
    else
        return true;
    return false;
}

static int bench_main(int argc, char **argv)
{
    struct results results = {.capacity.frame_rate = 30};
    gboolean json = FALSE;
    double seconds = 90;
    g_autofree char *plot = NULL;
    g_autofree char *size = NULL;
    g_autofree char *model = NULL;
    const GOptionEntry options[] = {
        {"model", 0, 0, G_OPTION_ARG_STRING, &model, "The kind of matter to time (argon)", "NAME"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON instead of a table", NULL},
        {"plot", 0, 0, G_OPTION_ARG_FILENAME, &plot, "Also draw a log-log chart", "FILE.png"},
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &size, "The screen to fill (1920x1080)", "WxH"},
        {"rate", 0, 0, G_OPTION_ARG_DOUBLE, &results.capacity.frame_rate,
         "Frames a second to hold (30)", "N"},
        {"seconds", 0, 0, G_OPTION_ARG_DOUBLE, &seconds, "About the longest it may take (90)", "N"},
        G_OPTION_ENTRY_NULL,
    };
    if (!command_parse(&command_bench, options, 0, 0, &argc, &argv) ||
        !check_options(&results.capacity, size, seconds))
        return EXIT_USAGE;
    results.curves.model = model_named(model);
    if (!results.curves.model)
        return EXIT_USAGE;
    const bool done = measure(&results, seconds) &&
                      (json ? results_print_json(&results) : results_print_table(&results)) &&
                      (!plot || results_plot(&results, plot));
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_bench = {
    .name = "bench",
    .summary = "Time every engine and method, and find how many atoms this computer can show",
    .main = bench_main,
};
