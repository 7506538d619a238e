#include "app/museum/backup/backups.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "app/base/folders.h"
#include "app/museum/backup/backup.h"
#include "app/museum/backup/stick.h"
#include "app/museum/usage/report.h"
#include "app/museum/usage/store.h"

/* Written last, so it marks a backup as whole. */
#define LABEL_NAME "about.ini"
#define LABEL_GROUP "backup"

enum { FORMAT = 1, HIGHEST_NUMBER = 99999 };

static char *backup_folder(const struct stick *stick, int number)
{
    return g_strdup_printf("%s/" BACKUP_FOLDER, stick_folder(stick), number);
}

/* Of any folder, whole or not; 0 if there is none. */
static int highest_number(const struct stick *stick)
{
    g_autofree char *first = backup_folder(stick, 1);
    g_autofree char *parent = g_path_get_dirname(first);
    g_autoptr(GDir) listing = g_dir_open(parent, 0, NULL);
    gint64 highest = 0, number;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        const char *hyphen = strchr(name, '-');
        if (hyphen && g_ascii_string_to_signed(hyphen + 1, 10, 1, HIGHEST_NUMBER, &number, NULL))
            highest = MAX(highest, number);
    }
    return (int)highest;
}

/* Afterwards `to` is as `from` is, even if that is absent. */
static char *mirror_file(const char *from, const char *to)
{
    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    gsize size;
    if (g_file_get_contents(from, &bytes, &size, &error))
        return report_save_file("/", to, bytes, size);
    if (!g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return g_strdup(error->message);
    if (!g_file_test(to, G_FILE_TEST_EXISTS) || g_unlink(to) == 0)
        return NULL;
    return g_strdup_printf("Cannot delete %s: %s", to, g_strerror(errno));
}

static char *write_label(const char *folder, const struct settings *settings)
{
    g_autoptr(GKeyFile) label = g_key_file_new();
    g_key_file_set_integer(label, LABEL_GROUP, "format", FORMAT);
    g_key_file_set_string(label, LABEL_GROUP, "title", report_title(settings));
    gsize size;
    g_autofree char *text = g_key_file_to_data(label, &size, NULL);
    return report_save_file(folder, LABEL_NAME, text, size);
}

/* The exhibit's title, to be freed, or NULL if the folder is no whole backup. */
static char *read_label(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, LABEL_NAME, NULL);
    g_autoptr(GKeyFile) label = g_key_file_new();
    g_key_file_load_from_file(label, path, G_KEY_FILE_NONE, NULL);
    return g_key_file_get_string(label, LABEL_GROUP, "title", NULL);
}

static void save_into(struct stick *stick, const char *folder, const struct settings *settings,
                      const char *setup_path)
{
    g_autofree char *setup_copy = g_build_filename(folder, SETTINGS_SAVED_NAME, NULL);
    g_autofree char *store_path = folder_state_file(STORE_FILE_NAME, FOLDER_WRITE);
    folder_make_for(setup_copy);
    if (!stick_ask(stick, "save", folder) ||
        !stick_note(stick, mirror_file(setup_path, setup_copy)))
        return;
    g_autofree char *problem = backup_save_usage(store_path, settings, folder);
    if (stick_note(stick, write_label(folder, settings)) && problem)
        stick_note(stick, g_strconcat("All but the statistics is saved. ", problem, NULL));
}

char *backups_save(const struct settings *settings, const char *setup_path, int *number)
{
    struct stick *stick = stick_open(STICK_WRITE);
    if (stick_folder(stick)) {
        *number = highest_number(stick) + 1;
        g_autofree char *folder = backup_folder(stick, *number);
        if (g_file_test(folder, G_FILE_TEST_EXISTS))
            stick_note(stick, g_strdup("The stick has no free number for a backup."));
        else
            save_into(stick, folder, settings, setup_path);
    }
    return stick_close(stick);
}

char *backups_list(struct backup_list *list)
{
    struct stick *stick = stick_open(STICK_READ);
    list->count = 0;
    int number = stick_folder(stick) ? highest_number(stick) : 0;
    for (; number > 0 && list->count < BACKUPS_LISTED; number--) {
        g_autofree char *folder = backup_folder(stick, number);
        g_autofree char *title = read_label(folder);
        if (!title)
            continue;
        struct backup *backup = &list->backups[list->count++];
        backup->number = number;
        g_strlcpy(backup->title, title, sizeof backup->title);
    }
    if (list->count == 0)
        stick_note(stick, g_strdup("This stick has no backup of an exhibit."));
    return stick_close(stick);
}

static void restore_from(struct stick *stick, const char *folder, const char *setup_path)
{
    g_autofree char *setup_copy = g_build_filename(folder, SETTINGS_SAVED_NAME, NULL);
    g_autofree char *store_copy = g_build_filename(folder, STORE_FILE_NAME, NULL);
    g_autofree char *store_path = folder_state_file(STORE_FILE_NAME, FOLDER_WRITE);
    stick_note(stick, mirror_file(setup_copy, setup_path));
    if (g_file_test(store_copy, G_FILE_TEST_EXISTS))
        stick_note(stick, backup_restore_usage(store_path, folder));
    stick_ask(stick, "restore", folder);
}

char *backups_restore(int number, const char *setup_path)
{
    struct stick *stick = stick_open(STICK_READ);
    if (stick_folder(stick)) {
        g_autofree char *folder = backup_folder(stick, number);
        g_autofree char *title = read_label(folder);
        if (title)
            restore_from(stick, folder, setup_path);
        else
            stick_note(stick, g_strdup("That backup is not on this stick."));
    }
    return stick_close(stick);
}
