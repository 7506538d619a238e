/* Linked into every sanitized program. */
#include <dlfcn.h>
#include <glib.h>

/* The sanitizers' own exit status is 1, which a test would take for an expected refusal. It is set
 * here and not in the environment, so that it also holds under `env -i`. LSan follows ASan. */
#define OPTIONS "exitcode=99"

// NOLINTBEGIN(bugprone-reserved-identifier): the sanitizers choose these names
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return OPTIONS;
}

const char *__ubsan_default_options(void);
const char *__ubsan_default_options(void)
{
    return OPTIONS ":print_stacktrace=1";
}
// NOLINTEND(bugprone-reserved-identifier)

/* The Vulkan loader unloads drivers, which hides their globals from LeakSanitizer: what those
 * point to would count as leaked, with no names to show. */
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
