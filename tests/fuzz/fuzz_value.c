/* A value is refused and changes nothing, or is in range and prints back. The first byte picks the
 * kind of setting, and the second a key of that kind. */
#include "app/settings/value.h"
#include "tests/fuzz/fuzz.h"

static const struct setting *pick(uint8_t kind, uint8_t start)
{
    for (size_t i = 0; i < schema_count; i++)
        if (schema[(start + i) % schema_count].kind == kind % (SETTING_TIME_ZONE + 1U))
            return &schema[(start + i) % schema_count];
    return schema;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct settings blank;
    if (size < 2)
        return 0;
    const struct setting *setting = pick(data[0], data[1]);
    g_autofree char *text = g_utf8_make_valid((const char *)data + 2, (gssize)size - 2);
    struct settings settings = blank;
    g_autofree char *problem = value_parse(setting, text, "/folder", &settings);
    if (problem) {
        g_assert(g_utf8_validate(problem, -1, NULL));
        g_assert(memcmp((const char *)&settings, (const char *)&blank, sizeof blank) == 0);
        return 0;
    }
    if (setting->kind == SETTING_WHOLE || setting->kind == SETTING_REAL) {
        const double number = value_number(setting, &settings);
        g_assert((number >= setting->min && number <= setting->max) ||
                 (setting->words && number == SETTING_AUTO));
    }
    g_autofree char *printed = value_format(setting, &settings);
    g_assert_cmpstr(value_parse(setting, printed, "/elsewhere", &settings), ==, NULL);
    g_autofree char *again = value_format(setting, &settings);
    g_assert_cmpstr(printed, ==, again);
    return 0;
}
