#include "app/kiosk/watchdog.h"

#include <glib.h>
#include <unistd.h>

#include "app/base/folders.h"
#include "app/kiosk/platform/service.h"

#define FEED_EVERY SECONDS(0.5)
#define FORGET_FAILURES SECONDS(120)
#define FORGET_REBOOTS SECONDS(3600)

/* Takes over `path`. True if there was such a file. */
static bool forget(char *path)
{
    const bool existed = unlink(path) == 0;
    g_free(path);
    return existed;
}

void watchdog_init(struct watchdog *watchdog, time_us now)
{
    g_autofree char *path = folder_runtime_file("failures", FOLDER_WRITE);
    g_autofree char *count = NULL;
    *watchdog = (struct watchdog){
        .follows_crash = forget(folder_runtime_file("crashed", FOLDER_WRITE)),
        .last_fed = now - FEED_EVERY,
    };
    if (g_file_get_contents(path, &count, NULL, NULL))
        watchdog->failed_processes = (unsigned)strtoul(count, NULL, 10);
}

void watchdog_feed(struct watchdog *watchdog, time_us now)
{
    if (now - watchdog->last_fed < FEED_EVERY)
        return;
    service_report_progress();
    const time_us before = watchdog->healthy;
    watchdog->healthy += now - watchdog->last_fed;
    watchdog->last_fed = now;
    if (before < FORGET_FAILURES && watchdog->healthy >= FORGET_FAILURES)
        forget(folder_runtime_file("failures", FOLDER_WRITE));
    if (before < FORGET_REBOOTS && watchdog->healthy >= FORGET_REBOOTS)
        forget(folder_state_file("reboots", FOLDER_WRITE));
}

void watchdog_note_fault(struct watchdog *watchdog)
{
    watchdog->healthy = 0;
}
