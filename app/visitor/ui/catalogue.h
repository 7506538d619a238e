/* The entries of one .po file. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct entry {
    char *message;  /* the msgid */
    char *plural;   /* the msgid_plural, or NULL */
    char *previous; /* the msgid before it was reworded (#|), or NULL */
    GPtrArray *forms;
    unsigned line;
    bool obsolete; /* #~ */
    bool filled;   /* it has some text, and is neither fuzzy nor obsolete */
    char *fault;   /* NULL, or why it must not be shown */
};

struct catalogue {
    char *name;
    GPtrArray *entries; /* in the file's order, without its header */
    GHashTable *by_message;
    char *plural_rule;     /* NULL if the file gives none */
    unsigned plural_count; /* of the forms that the rule calls for */
};

/* `text` is the file's UTF-8 contents; `name` is for messages. If it is no .po file: NULL, with the
 * line and the cause in `problem`, to be freed. */
struct catalogue *catalogue_parse(const char *name, const char *text, char **problem);
/* The same from a file, in UTF-8, UTF-16 or the charset that its header names. */
struct catalogue *catalogue_read(const char *path, char **problem);
void catalogue_destroy(struct catalogue *catalogue); /* accepts NULL */

/* NULL if it is absent. */
const struct entry *catalogue_entry(const struct catalogue *catalogue, const char *message);
/* Which of an entry's forms serves `n`. With no rule in the file, English's is used. */
unsigned long catalogue_form(const struct catalogue *catalogue, const struct entry *entry,
                             unsigned n);
/* The form for `n` of the message with this msgid. NULL if it is absent, empty, fuzzy or faulty. */
const char *catalogue_find(const struct catalogue *catalogue, const char *message, unsigned n);

/* Whether the translation still reads as its msgid or msgid_plural does, in any form. */
bool entry_is_english(const struct entry *entry);
