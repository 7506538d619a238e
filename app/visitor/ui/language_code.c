#include "app/visitor/ui/language_code.h"

#include <glib.h>
#include <limits.h>

/* In lower case with underscores, and without an encoding such as .UTF-8. */
static char *plain(const char *code)
{
    return g_strdelimit(g_ascii_strdown(code, (gssize)strcspn(code, ".")), "-@", '_');
}

/* Chinese is named by region or by script, and the script is what readers need. */
static char *with_script(const char *code)
{
    static const char *const spellings[][2] = {
        {"zh", "zh_hans"},       {"zh_cn", "zh_hans"},      {"zh_hans_cn", "zh_hans"},
        {"zh_tw", "zh_hant"},    {"zh_hant_tw", "zh_hant"}, {"zh_sg", "zh_hans_sg"},
        {"zh_hk", "zh_hant_hk"}, {"zh_mo", "zh_hant_mo"},
    };
    g_autofree char *typed = plain(code);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (g_str_equal(typed, spellings[i][0]))
            return g_strdup(spellings[i][1]);
    return g_steal_pointer(&typed);
}

/* The length of `start` if `code` begins with those whole parts, or else 0. */
static int shared_start(const char *code, const char *start)
{
    const size_t length = strlen(start);
    return g_str_has_prefix(code, start) && (!code[length] || code[length] == '_') ? (int)length
                                                                                   : 0;
}

int language_code_fit(const char *code, const char *name)
{
    if (strchr(name, '.')) /* a copy, such as it.old.po */
        return 0;
    g_autofree char *plain_code = plain(code);
    g_autofree char *plain_name = plain(name);
    if (g_str_equal(plain_code, plain_name))
        return INT_MAX;
    g_autofree char *full_code = with_script(code);
    g_autofree char *full_name = with_script(name);
    const int as_typed = shared_start(plain_code, plain_name);
    return as_typed ? as_typed : shared_start(full_code, full_name);
}

bool language_code_same_language(const char *code, const char *other)
{
    const size_t length = strcspn(code, "_-@.");
    return strcspn(other, "_-@.") == length && g_ascii_strncasecmp(code, other, length) == 0;
}

const char *language_code_for_fonts(const char *code)
{
    static const char *const regions[] = {"zh-hk", "zh-tw", "zh-cn"};
    for (size_t i = 0; i < G_N_ELEMENTS(regions); i++)
        if (language_code_fit(code, regions[i]))
            return regions[i];
    return code;
}
