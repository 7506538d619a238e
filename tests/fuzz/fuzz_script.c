/* A replay script is refused with a reason, or gives actions in order and within range. */
#include "app/cli/replay/script.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct settings settings;
    if (settings.exhibit_languages.count == 0)
        settings_defaults(&settings);
    g_autofree char *problem = NULL;
    g_autoptr(GArray) script = script_parse((const char *)data, size, &settings, &problem);
    g_assert(!script != !problem);
    g_assert(!problem || g_utf8_validate(problem, -1, NULL));
    time_us earliest = 0;
    for (unsigned i = 0; script && i < script->len; i++) {
        const struct action *action = &g_array_index(script, struct action, i);
        g_assert(action->time >= earliest && action->time <= SECONDS(SCRIPT_MAX_SECONDS));
        earliest = action->time;
        const struct input *input = &action->input;
        if (action->kind == ACTION_INPUT)
            g_assert(input->x >= 0 && input->x <= 1 && input->y >= 0 && input->y <= 1);
    }
    return 0;
}
