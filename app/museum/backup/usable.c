#include "app/museum/backup/usable.h"

#include "app/museum/backup/backup.h"
#include "app/museum/usage/store.h"
#include "app/settings/ini_file.h"

struct reading {
    bool has_setting;
    char *flaw; /* the first */
};

static bool take_problem(void *context, int line, const char *message)
{
    struct reading *reading = context;
    if (!reading->flaw)
        reading->flaw = line ? g_strdup_printf("line %d: %s", line, message) : g_strdup(message);
    return true;
}

static bool take_entry(void *context, const struct ini_entry *entry)
{
    struct reading *reading = context;
    reading->has_setting = entry->value && (*entry->section || strchr(entry->key, '.'));
    return !reading->has_setting && take_problem(context, entry->line, "this is no setting");
}

static bool is_blank(GBytes *bytes)
{
    size_t size;
    const char *text = g_bytes_get_data(bytes, &size);
    for (size_t i = 0; i < size; i++)
        if (g_ascii_isgraph(text[i]))
            return false;
    return true;
}

/* A file of comments alone is usable: the image's own quench.ini is one. */
static bool usable_settings(const char *folder, GTreeNode *file, GError **error)
{
    const char *name = g_tree_node_key(file);
    if (is_blank(g_tree_node_value(file)))
        return tree_refuse(error, "The backup's %s is empty.", name);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    struct reading reading = {0};
    ini_file_read(path, &(struct ini_listener){take_entry, take_problem, &reading});
    g_autofree char *flaw = reading.flaw;
    return reading.has_setting || !flaw ||
           tree_refuse(error, "The backup's %s is of no use: %s.", name, flaw);
}

bool usable_backup(const char *folder, GTree *snapshot, GError **error)
{
    bool has_settings = false;
    SNAPSHOT_FOR_EACH (file, snapshot) {
        const char *name = g_tree_node_key(file);
        /* FAT finds a name in any case. */
        const bool is_settings = g_ascii_strcasecmp(name, SNAPSHOT_CARD "quench.ini") == 0;
        has_settings |= is_settings;
        if ((is_settings || g_str_equal(name, SETTINGS_SAVED_NAME)) &&
            !usable_settings(folder, file, error))
            return false;
    }
    if (!has_settings)
        return tree_refuse(error, "The backup has no " SNAPSHOT_CARD "quench.ini.");
    g_autofree char *store_path = g_build_filename(folder, STORE_FILE_NAME, NULL);
    g_autofree char *problem =
        g_tree_lookup(snapshot, STORE_FILE_NAME) ? backup_check_usage(store_path) : NULL;
    return !problem || tree_refuse(error, "%s. To restore the rest, delete that file.", problem);
}
