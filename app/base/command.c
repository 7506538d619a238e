#include "app/base/command.h"

#include "app/base/log.h"
#include "app/base/output.h"

bool command_parse(const struct command *command, const GOptionEntry *options, int min_operands,
                   int max_operands, int *argc, char ***argv)
{
    g_autofree char *program = g_strconcat("quench ", command->name, NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    g_option_context_set_summary(context, command->summary);
    if (options)
        g_option_context_add_main_entries(context, options, NULL);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, argc, argv, &error))
        log_error("%s; see %s --help", error->message, program);
    else if (*argc - 1 < min_operands)
        log_error("%s needs %s; see %s --help", command->name, command->operands, program);
    else if (*argc - 1 > max_operands)
        log_error("unexpected \"%s\"; see %s --help", (*argv)[max_operands + 1], program);
    else
        return true;
    return false;
}

bool command_print_json(json_t *value)
{
    g_autofree char *text = json_dumps(value, JSON_REAL_PRECISION(8));
    json_decref(value);
    if (!text)
        log_error("the result holds a number or text that JSON cannot carry");
    return text && output_text(text) && output_text("\n");
}
