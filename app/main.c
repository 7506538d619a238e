/* Picks the command. */
#include <locale.h>
#include <stdio.h>

#include "app/base/command.h"
#include "app/base/log.h"

#define COMMAND(name) extern const struct command command_##name;
#include "commands.inc"
#undef COMMAND

static const struct command *const commands[] = {
#define COMMAND(name) &command_##name,
#include "commands.inc"
#undef COMMAND
};

static void print_help(void)
{
    puts("Usage: quench [COMMAND] [OPTION...]\n\nCommands (the default is run):");
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        printf("  %-10s %s\n", commands[i]->name, commands[i]->summary);
    puts("\nEach command has its own --help.");
}

int main(int argc, char **argv)
{
    /* Text is UTF-8 and numbers have a decimal point, whatever the system's language. */
    setlocale(LC_CTYPE, "C.UTF-8");

    const char *name = "run";
    if (argc > 1 && (g_str_equal(argv[1], "--help") || g_str_equal(argv[1], "-h"))) {
        print_help();
        return EXIT_SUCCESS;
    }
    if (argc > 1 && argv[1][0] != '-') {
        name = argv[1];
        argc--;
        argv++;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(name, commands[i]->name))
            return commands[i]->main(argc, argv);
    log_error("there is no command \"%s\"; see quench --help", name);
    return EXIT_USAGE;
}
