#include "app/base/progress.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

#define REDRAW SECONDS(0.1)

struct progress progress_start(void)
{
    const time_us now = time_now();
    return (struct progress){.visible = isatty(STDERR_FILENO), .started = now, .drawn = now};
}

void progress_show(struct progress *progress, double done)
{
    static const char bar[] = "########################################";
    const int width = sizeof(bar) - 1;
    const time_us now = time_now();
    if (!progress->visible || done <= 0 || now - progress->drawn < REDRAW)
        return;
    progress->drawn = now;
    const long left = lround(time_seconds(now - progress->started) * (1 - done) / done);
    fprintf(stderr, "\r[%-*.*s] %3.0f%%  %ld:%02ld left\033[K", width, (int)(done * width), bar,
            100 * done, left / 60, left % 60);
}

void progress_clear(const struct progress *progress)
{
    if (progress->visible)
        fputs("\r\033[K", stderr);
}
