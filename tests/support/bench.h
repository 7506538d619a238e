/* What the benchmarks of the frame loop share. */
#pragma once

#include "app/loop/loop.h"
#include "gpu/offscreen.h"

struct bench {
    struct settings settings;
    struct gpu *gpu;
    struct gpu_offscreen *image;
    struct loop *loop;
};

/* From the arguments [WxH [section.key=value...]], with every built-in language on offer.
 * bench_close takes any outcome. */
bool bench_open(struct bench *bench, int argc, char **argv, bool virtual_pace);
void bench_close(struct bench *bench);

void bench_print_heading(const char *name);
/* Sorts the values. */
void bench_print_row(const char *name, double *values, size_t count);
