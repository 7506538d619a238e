#include "app/base/command.h"
#include "app/base/folders.h"
#include "app/base/log.h"
#include "app/kiosk/kiosk.h"
#include "app/kiosk/platform/service.h"
#include "app/museum/usage/found.h"
#include "app/visitor/ui/files.h"

extern const struct command command_run;

static int run_until_stopped(struct settings_source *source)
{
    g_autofree char *state = folder_state_file("", FOLDER_WRITE);
    found_adopt(state);
    settings_source_add_installed(source);
    service_catch_signals();
    struct kiosk *kiosk = kiosk_create(source);
    if (!kiosk)
        return EXIT_USAGE;
    log_limit_rate(true);
    enum kiosk_status status = KIOSK_RUNNING;
    while (status == KIOSK_RUNNING && !service_stop_requested()) {
        if (service_take_reload_request())
            kiosk_reload(kiosk);
        status = kiosk_step(kiosk);
    }
    kiosk_destroy(kiosk);
    service_stopped();
    return status == KIOSK_FAILED ? EXIT_FAILURE : EXIT_SUCCESS;
}

static int run(int argc, char **argv)
{
    struct settings_source source = {.inspect = files_inspect};
    const GOptionEntry options[] = {SETTINGS_OPTIONS(&source), {0}};
    const int status = command_parse(&command_run, options, 0, 0, &argc, &argv)
                           ? run_until_stopped(&source)
                           : EXIT_USAGE;
    settings_source_finish(&source);
    return status;
}

const struct command command_run = {
    .name = "run",
    .summary = "Show the exhibit: on the whole screen from a console, in a window on a desktop",
    .main = run,
};
