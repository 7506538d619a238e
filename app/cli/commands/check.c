#include "app/base/command.h"
#include "app/base/folders.h"
#include "app/base/log.h"
#include "app/base/output.h"
#include "app/settings/print.h"
#include "app/visitor/ui/files.h"

extern const struct command command_check;

static void add_installed(struct settings_source *source)
{
    settings_source_add_installed(source);
    g_free(source->saved);
    source->saved = folder_state_file(SETTINGS_SAVED_NAME, FOLDER_READ);
}

static int check(struct settings_source *source)
{
    static struct settings settings;
    struct settings_report report;
    if (!settings_load(source, &settings, &report))
        return EXIT_USAGE;
    if (*report.shadowed)
        log_info("the on-screen set-up (%s) wins over the file for %s", source->saved,
                 report.shadowed);
    g_autofree char *text = settings_print(&settings);
    return output_text(text) && report.total == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int check_main(int argc, char **argv)
{
    struct settings_source source = {.inspect = files_inspect};
    gboolean template = FALSE;
    const GOptionEntry options[] = {
        SETTINGS_OPTIONS(&source),
        {"template", 0, 0, G_OPTION_ARG_NONE, &template,
         "Print a settings file that explains every key", NULL},
        {0},
    };
    int status = EXIT_USAGE;
    if (!command_parse(&command_check, options, 0, 1, &argc, &argv)) {
        /* The reason is logged. */
    } else if (template) {
        g_autofree char *text = settings_print_template();
        status = output_text(text) ? EXIT_SUCCESS : EXIT_FAILURE;
    } else {
        if (argc > 1) {
            g_free(source.file);
            source.file = g_strdup(argv[1]);
        }
        if (!source.file)
            add_installed(&source);
        status = check(&source);
    }
    settings_source_finish(&source);
    return status;
}

const struct command command_check = {
    .name = "check",
    .operands = "[FILE]",
    .summary = "Find mistakes in a settings file, or the installed one, and print every setting",
    .main = check_main,
};
