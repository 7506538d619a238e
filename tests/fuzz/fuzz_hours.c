/* A line of [hours] is refused, or gives rules that can be applied and that print back. */
#include "app/museum/hours/opening.h"
#include "app/museum/hours/summary.h"
#include "app/settings/hours/line.h"
#include "tests/fuzz/fuzz.h"

static void check_rule(const struct hours_rule *rule)
{
    g_autoptr(GString) days = g_string_new(NULL), times = g_string_new(NULL);
    hours_format_days(rule, days);
    hours_format_times(rule, times);
    struct hours again = {0};
    g_assert_cmpstr(hours_add(&again, days->str, times->str), ==, NULL);
    again.rules[0].in_doubt = rule->in_doubt;
    g_assert(again.count == 1 && memcmp(again.rules, rule, sizeof *rule) == 0);
    for (int i = 0; i < rule->span_count; i++) {
        const struct hours_span span = rule->spans[i];
        g_assert(span.opens >= 0 && span.opens < span.closes &&
                 span.closes - span.opens <= MINUTES_A_DAY);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *line = g_utf8_make_valid((const char *)data, (gssize)size);
    g_auto(GStrv) sides = g_strsplit(line, "=", 2);
    if (g_strv_length(sides) != 2)
        return 0;
    struct hours hours = {0};
    g_autofree char *problem = hours_add(&hours, sides[0], sides[1]);
    g_assert(!problem || (hours.count == 0 && g_utf8_validate(problem, -1, NULL)));
    for (int i = 0; i < hours.count; i++)
        check_rule(&hours.rules[i]);
    const GDate today = date_unpack(20271220);
    g_free(summary_of_hours(&hours, &today));
    opening_is_open(&hours, (struct local_time){20280101, 30});
    return 0;
}
