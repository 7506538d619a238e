#include <errno.h>
#include <glib/gstdio.h>

#include "app/base/command.h"
#include "app/base/folders.h"
#include "app/base/log.h"
#include "app/base/output.h"
#include "app/museum/health/health.h"

extern const struct command command_status;

/* Prints the losses and clears them. A running exhibit notices within seconds. */
static bool see_losses(const char *folder)
{
    g_autofree char *path = folder ? g_build_filename(folder, LOSSES_FILE_NAME, NULL)
                                   : folder_state_file(LOSSES_FILE_NAME, FOLDER_READ);
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(path, &text, NULL, &error)) {
        if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            return output_text("No losses are on file.\n");
        log_error("%s", error->message);
        return false;
    }
    if (!output_text(text))
        return false;
    if (g_unlink(path) == 0)
        return true;
    log_error("cannot clear %s: %s%s", path, g_strerror(errno),
              errno == EACCES ? "; use sudo" : "");
    return false;
}

static int status_main(int argc, char **argv)
{
    gboolean as_json = FALSE, nagios = FALSE, seen = FALSE;
    g_autofree char *folder = NULL;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print one JSON object", NULL},
        {"nagios", 0, 0, G_OPTION_ARG_NONE, &nagios,
         "Exit with 1 for a warning and 2 for a critical finding", NULL},
        {"seen", 0, 0, G_OPTION_ARG_NONE, &seen, "Print the losses of stored data, and clear them",
         NULL},
        {"state", 0, 0, G_OPTION_ARG_FILENAME, &folder, "Read the health record in DIR", "DIR"},
        {0},
    };
    if (!command_parse(&command_status, options, 0, 0, &argc, &argv))
        return EXIT_USAGE;
    if (seen)
        return see_losses(folder) ? EXIT_SUCCESS : EXIT_FAILURE;
    g_autofree char *path = folder ? g_build_filename(folder, HEALTH_FILE_NAME, NULL)
                                   : folder_runtime_file(HEALTH_FILE_NAME, FOLDER_READ);
    json_t *record = health_read(path, time_now());
    const enum severity severity = findings_severity(record);
    g_autofree char *text = health_text(record);
    const bool printed = as_json ? command_print_json(json_incref(record)) : output_text(text);
    json_decref(record);
    if (severity == SEVERITY_OK)
        return printed ? EXIT_SUCCESS : EXIT_FAILURE;
    return nagios ? (int)severity : EXIT_FAILURE;
}

const struct command command_status = {
    .name = "status",
    .summary = "Show the health of the running exhibit; the exit status is 1 on any finding",
    .main = status_main,
};
