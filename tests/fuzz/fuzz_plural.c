/* A .po file's plural rule is refused or evaluated, whatever it divides by and however it nests. */
#include "app/visitor/ui/plural.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const unsigned long counts[] = {0, 1, 2, 11, 103, G_MAXULONG};
    g_autofree char *rule = g_strndup((const char *)data, size);
    /* A rule ends at a semicolon, so what follows one changes nothing. */
    g_autofree char *followed = g_strconcat(rule, "; n / 0", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        unsigned long form = 0, again = 0;
        const bool good = plural_form(rule, counts[i], &form);
        g_assert(plural_form(followed, counts[i], &again) == good);
        g_assert(!good || form == again);
    }
    return 0;
}
