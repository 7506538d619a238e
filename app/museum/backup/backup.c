#include "app/museum/backup/backup.h"

#include "app/museum/usage/report.h"

static char *save_store(const char *store_path, const char *folder)
{
    struct store *store = store_open(store_path, STORE_READ);
    g_autoptr(GBytes) bytes = store_export(store);
    char *problem = bytes ? report_save_file(folder, STORE_FILE_NAME, g_bytes_get_data(bytes, NULL),
                                             g_bytes_get_size(bytes))
                          : g_strdup(store_problem(store));
    store_close(store);
    return problem;
}

char *backup_save_usage(const char *store_path, const struct settings *settings, const char *folder)
{
    struct usage usage;
    char *problem = usage_read(&usage, store_path, (struct period){0});
    if (!problem)
        problem = report_save(&usage, report_title(settings), folder);
    usage_finish(&usage);
    return problem ? problem : save_store(store_path, folder);
}

char *backup_restore_usage(const char *store_path, const char *folder)
{
    g_autofree char *saved_path = g_build_filename(folder, STORE_FILE_NAME, NULL);
    struct store *saved = store_open(saved_path, STORE_READ);
    struct store *store = store_open(store_path, STORE_WRITE);
    store_merge(store, saved);
    char *problem = g_strdup(store_problem(store) ? store_problem(store) : store_problem(saved));
    store_close(store);
    store_close(saved);
    return problem;
}
