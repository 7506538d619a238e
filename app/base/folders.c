#include "app/base/folders.h"

#include <glib.h>

static char *locate(const char *variable, const char *service_folder, const char *user_folder,
                    const char *name, enum folder_use use)
{
    const char *given = g_getenv(variable);
    if (given && *given)
        return g_build_filename(given, name, NULL);
    g_autofree char *of_service = g_build_filename(service_folder, name, NULL);
    if (use == FOLDER_READ && g_file_test(of_service, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&of_service);
    return g_build_filename(user_folder, "quench", name, NULL);
}

char *folder_state_file(const char *name, enum folder_use use)
{
    return locate("STATE_DIRECTORY", "/var/lib/quench", g_get_user_state_dir(), name, use);
}

char *folder_runtime_file(const char *name, enum folder_use use)
{
    return locate("RUNTIME_DIRECTORY", "/run/quench", g_get_user_runtime_dir(), name, use);
}

void folder_make_for(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0755);
}
