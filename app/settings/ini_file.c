#include "app/settings/ini_file.h"

#include <errno.h>
#include <ini.h>
#include <stdio.h>
#include <sys/stat.h>

struct reader {
    const struct ini_listener *listener;
    const char *next;
    int line, section_line;
    bool stopped;
};

static void complain(struct reader *reader, const char *message)
{
    reader->stopped |= !reader->listener->problem(reader->listener->context, reader->line, message);
}

/* A line ends in LF, CRLF or CR. */
static const char *after_line(const char *text)
{
    text += strcspn(text, "\r\n");
    return text + (g_str_has_prefix(text, "\r\n") ? 2 : *text != '\0');
}

/* A line that is too long only by its comment loses the comment. */
static size_t length_for_inih(const char *line, size_t length)
{
    for (size_t i = 1; length > INI_FILE_MAX_LINE && i < INI_FILE_MAX_LINE; i++)
        if (strchr("#;", line[i]) && g_ascii_isspace(line[i - 1]))
            return i;
    return length;
}

/* inih takes an indented line for a continuation and a long line for two, so it is given neither.
 */
static char *give_line(char *out, int room, void *context)
{
    struct reader *reader = context;
    while (*reader->next && !reader->stopped) {
        const char *start = reader->next, *end = start + strcspn(start, "\r\n");
        reader->next = after_line(end);
        reader->line++;
        while (start < end &&
               (g_unichar_isspace(g_utf8_get_char(start)) || g_str_has_prefix(start, "\uFEFF")))
            start = g_utf8_next_char(start);
        const size_t length = length_for_inih(start, (size_t)(end - start));
        if (length == 0 || *start == '#' || *start == ';')
            continue;
        if (length > INI_FILE_MAX_LINE || length >= (size_t)room) {
            complain(reader, "the line is longer than " G_STRINGIFY(INI_FILE_MAX_LINE) " bytes");
            continue;
        }
        memcpy(out, start, length);
        out[length] = '\0';
        if (*out != '[')
            return out;
        reader->section_line = reader->line;
        if (strchr(out, ']'))
            return out;
        complain(reader, "the section's name lacks its closing ]");
    }
    return NULL;
}

static int take_entry(void *context, const char *section, const char *key, const char *value)
{
    struct reader *reader = context;
    const struct ini_entry entry = {reader->line, reader->section_line, section, key, value};
    reader->stopped |= !reader->listener->entry(reader->listener->context, &entry);
    return 1;
}

/* `text` need not end in a NUL. */
static void parse(const char *text, size_t size, const struct ini_listener *listener)
{
    const char *valid_end = NULL;
    const bool valid = g_utf8_validate_len(text, size, &valid_end);
    g_autofree char *copy = g_strndup(text, (size_t)(valid_end - text));
    struct reader reader = {.listener = listener, .next = copy};
    if (!valid) {
        for (const char *at = copy; at; at = strpbrk(at, "\r\n") ? after_line(at) : NULL)
            reader.line++;
        complain(&reader, "this is not UTF-8 text, so none of the file is used; save it as plain "
                          "text with the encoding UTF-8");
        return;
    }
    /* Switches that Debian's inih has at run time. Comments after values are typed_value's job. */
    ini_max_line = INI_FILE_MAX_LINE + 3;
    ini_allow_inline_comments = false;
    ini_allow_no_value = true;
    ini_parse_stream(give_line, &reader, take_entry, &reader);
}

/* Returns NULL, or why not. `text` has room for one byte more than a file may have. */
static const char *read_whole(const char *path, char *text, size_t *size)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return "this is a folder, not a file";
    FILE *file = fopen(path, "rbe");
    if (!file)
        return g_strerror(errno);
    *size = fread(text, 1, INI_FILE_MAX_BYTES + 1, file);
    const char *failure = ferror(file) ? g_strerror(errno) : NULL;
    fclose(file);
    return *size > INI_FILE_MAX_BYTES ? "the file is over 1 MiB, too large to be settings"
                                      : failure;
}

void ini_file_read(const char *path, const struct ini_listener *listener)
{
    char *text = g_malloc(INI_FILE_MAX_BYTES + 1);
    size_t size = 0;
    const char *failure = read_whole(path, text, &size);
    if (failure)
        listener->problem(listener->context, 0, failure);
    else
        parse(text, size, listener);
    g_free(text);
}
