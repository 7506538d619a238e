/* A permanent error cannot fill a disk. */
#include <glib.h>
#include <stdio.h>

#include "app/base/log.h"
#include "app/base/time.h"
#include "tests/support/test.h"
#include "tests/support/wrap.h"

static time_us clock_now = SECONDS(1);

WRAP(time_us, time_now, (void))
{
    return clock_now;
}

static void a_day_of_one_error_stays_small_and_hides_no_other(void **state)
{
    (void)state;
    enum { DAY = 86400 };
    g_autofree char *text = NULL;
    size_t size;
    FILE *terminal = stderr;
    stderr = open_memstream(&text, &size);
    log_limit_rate(true);
    for (int second = 0; second < DAY; second++, clock_now += SECONDS(1))
        log_error("still broken at %d", second);
    log_warning("something else");
    log_limit_rate(false);
    fclose(stderr);
    stderr = terminal;

    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", 0);
    const unsigned count = g_strv_length(lines);
    assert_int_equal(count, LOG_BURST + DAY / LOG_REFILL_SECONDS);
    assert_string_equal(lines[count - 2],
                        "quench: error: still broken at 86280 (after 119 like it)");
    assert_string_equal(lines[count - 1], "quench: warning: something else");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_day_of_one_error_stays_small_and_hides_no_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
