#include "app/museum/usage/losses.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "app/base/log.h"
#include "app/museum/usage/report.h"

struct losses {
    char *folder, *path;
    GPtrArray *lines;
    bool unsaved; /* the lines are newer than the file */
};

struct losses *losses_open(const char *folder)
{
    struct losses *losses = g_new0(struct losses, 1);
    losses->folder = g_strdup(folder);
    losses->path = g_build_filename(folder, LOSSES_FILE_NAME, NULL);
    losses->lines = g_ptr_array_new_with_free_func(g_free);
    return losses;
}

void losses_close(struct losses *losses)
{
    g_ptr_array_unref(losses->lines);
    g_free(losses->folder);
    g_free(losses->path);
    g_free(losses);
}

static void save(struct losses *losses)
{
    if (losses->lines->len == 0) {
        losses->unsaved = g_unlink(losses->path) != 0 && errno != ENOENT;
        return;
    }
    g_autoptr(GString) text = g_string_new(NULL);
    for (unsigned i = 0; i < losses->lines->len; i++)
        g_string_append_printf(text, "%s\n", (char *)losses->lines->pdata[i]);
    g_autofree char *problem =
        report_save_file(losses->folder, LOSSES_FILE_NAME, text->str, text->len);
    losses->unsaved = problem != NULL;
}

/* A fault that repeats is listed once. */
static void append(struct losses *losses, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    char line[sizeof((struct loss_list){0}).lines[0]];
    const char *end;
    g_strlcpy(line, valid, sizeof line);
    g_utf8_validate(line, -1, &end);
    line[end - line] = '\0';
    if (*g_strstrip(line) &&
        !g_ptr_array_find_with_equal_func(losses->lines, line, g_str_equal, NULL))
        g_ptr_array_add(losses->lines, g_strdup(line));
}

static void refresh(struct losses *losses)
{
    if (losses->unsaved) {
        save(losses);
        return;
    }
    g_ptr_array_set_size(losses->lines, 0);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(losses->path, &text, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(text, "\n", 1000);
    for (char **line = lines; *line; line++)
        append(losses, *line);
}

void losses_add(struct losses *losses, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    log_warning("%s", text);
    refresh(losses);
    append(losses, text);
    save(losses);
}

void losses_list(struct losses *losses, struct loss_list *list)
{
    refresh(losses);
    list->count = (int)MIN(losses->lines->len, LOSSES_SHOWN);
    for (int i = 0; i < list->count; i++)
        g_strlcpy(list->lines[i], losses->lines->pdata[i], sizeof list->lines[i]);
}

void losses_forget(struct losses *losses, const struct loss_list *seen)
{
    refresh(losses);
    unsigned index;
    for (int i = 0; i < seen->count; i++)
        if (g_ptr_array_find_with_equal_func(losses->lines, seen->lines[i], g_str_equal, &index))
            g_ptr_array_remove_index(losses->lines, index);
    save(losses);
}
