#include "tests/support/scratch.h"

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

#include "app/base/folders.h"
#include "tests/support/test.h"

/* The state is the list of paths handed out; the first is the folder. */
int scratch_create(void **state)
{
    GPtrArray *paths = *state = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(paths, g_dir_make_tmp("quench-test-XXXXXX", NULL));
    return paths->pdata[0] == NULL;
}

static int remove_one(const char *path, const struct stat *status G_GNUC_UNUSED,
                      int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    return remove(path);
}

int scratch_remove(void **state)
{
    g_autoptr(GPtrArray) paths = *state;
    return nftw(paths->pdata[0], remove_one, 8, FTW_DEPTH | FTW_PHYS);
}

char *scratch_path(void **state, const char *name)
{
    GPtrArray *paths = *state;
    char *path = g_build_filename(paths->pdata[0], name, NULL);
    g_ptr_array_add(paths, path);
    return path;
}

char *scratch_write(void **state, const char *name, const char *text)
{
    char *path = scratch_path(state, name);
    folder_make_for(path);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    return path;
}
