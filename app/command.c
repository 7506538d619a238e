#include "app/command.h"

#include <stdio.h>

#include "app/base/log.h"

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
    const bool printed = json_dumpf(value, stdout, JSON_REAL_PRECISION(8)) == 0 &&
                         putchar('\n') != EOF && fflush(stdout) == 0;
    json_decref(value);
    if (!printed)
        log_error("cannot write the result to standard output");
    return printed;
}
