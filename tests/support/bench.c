#include "tests/support/bench.h"

#include <stdio.h>
#include <stdlib.h>

#include "app/cli/replay/script.h"
#include "app/visitor/ui/renderer.h"

bool bench_open(struct bench *bench, int argc, char **argv, bool virtual_pace)
{
    struct settings *settings = &bench->settings;
    settings_defaults(settings);
    settings_set(settings, "exhibit.languages=en,es,fr,de,uk,ar,zh_CN");
    for (int i = 2; i < argc; i++)
        if (!settings_set(settings, argv[i]))
            return false;
    struct picture_size size = {1920, 1080};
    g_autofree char *problem = argc > 1 ? script_parse_size(argv[1], &size) : NULL;
    if (problem) {
        fprintf(stderr, "%s\n", problem);
        return false;
    }
    if (!(bench->gpu = gpu_create(NULL)) ||
        !(bench->image = gpu_offscreen_create(bench->gpu, size.width, size.height)))
        return false;
    printf("%ux%u on %s\n", size.width, size.height, bench->gpu->properties.deviceName);
    const VkExtent2D picture =
        renderer_picture_size(settings, (VkExtent2D){size.width, size.height});
    bench->loop = loop_create(
        &(struct loop_options){settings, bench->gpu, picture.width, picture.height,
                               .now = virtual_pace ? 0 : time_now(), .virtual_pace = virtual_pace});
    return bench->loop != NULL;
}

void bench_close(struct bench *bench)
{
    loop_destroy(bench->loop);
    gpu_offscreen_destroy(bench->image);
    gpu_destroy(bench->gpu);
}

void bench_print_heading(const char *name)
{
    printf("%-42s %9s %9s %9s %9s\n", name, "mean", "median", "99%", "worst");
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_print_row(const char *name, double *values, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    qsort(values, count, sizeof *values, by_value);
    printf("%-42s %9.2f %9.2f %9.2f %9.2f\n", name, sum / (double)count, values[count / 2],
           values[count * 99 / 100], values[count - 1]);
}
