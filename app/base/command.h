/* What the commands share. app/cli/commands/NAME.c defines `const struct command command_NAME`. */
#pragma once

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

enum { EXIT_USAGE = 2 };

struct command {
    const char *name;
    const char *operands; /* for --help, such as "FILE"; may be NULL */
    const char *summary;
    /* argv[0] is the command's name. Returns the exit status. */
    int (*main)(int argc, char **argv);
};

/* Takes the options out of argv and leaves `min_operands` to `max_operands` after argv[0].
 * Answers --help and exits. False, with the reason logged, on bad usage. */
bool command_parse(const struct command *command, const GOptionEntry *options, int min_operands,
                   int max_operands, int *argc, char ***argv);

/* Prints `value` as one line of standard output and releases it. */
bool command_print_json(json_t *value);
