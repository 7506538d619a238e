/* Linked into every sanitized program. The Vulkan loader unloads drivers, which hides their
 * globals from LeakSanitizer: what those point to would count as leaked, with no names to show. */
#include <dlfcn.h>

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's is a reserved name
int dlclose(void *library)
{
    (void)library;
    return 0;
}
