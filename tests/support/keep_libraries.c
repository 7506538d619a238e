/* Linked into every sanitized program. The Vulkan loader unloads drivers, which hides their
 * globals from LeakSanitizer: what those point to would count as leaked, with no names to show. */
#include <dlfcn.h>
#include <glib.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's is a reserved name
int dlclose(void *library)
{
    (void)library;
    return 0;
}

/* A pool's spare thread would end by itself, and if that is while LeakSanitizer looks, all that
 * is private to it counts as leaked. */
__attribute__((constructor)) static void keep_spare_threads(void)
{
    g_thread_pool_set_max_unused_threads(-1);
    g_thread_pool_set_max_idle_time(0);
}
