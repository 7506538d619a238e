/* A program that meant to exit with 1 gives another status if a sanitizer found a fault. */
#include <glib.h>
#include <limits.h>
#include <sys/wait.h>

#include "tests/support/test.h"

static void commit_fault(const char *fault)
{
    static char *volatile block;
    volatile int number = INT_MAX;
    if (g_str_equal(fault, "overflow")) {
        block = g_malloc(1);
        block[strlen(fault)] = 0;
    } else if (g_str_equal(fault, "leak")) {
        for (int i = 0; i < 100; i++)
            block = g_malloc(100);
    } else if (g_str_equal(fault, "undefined")) {
        number = number + 1;
    }
}

static void each_fault_changes_the_exit_status(void **state G_GNUC_UNUSED)
{
    static const struct {
        char *fault;
        int status;
        const char *report;
    } runs[] = {
        {"none", 1, ""},
        {"overflow", 99, "heap-buffer-overflow"},
        {"leak", 99, "detected memory leaks"},
        {"undefined", 99, "signed integer overflow"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(runs); i++) {
        g_autofree char *report = NULL;
        int status = 0;
        assert_true(g_spawn_sync(NULL, (char *[]){"/proc/self/exe", runs[i].fault, NULL},
                                 (char *[]){NULL}, 0, NULL, NULL, NULL, &report, &status, NULL));
        assert_true(WIFEXITED(status));
        assert_int_equal(WEXITSTATUS(status), runs[i].status);
        assert_non_null(strstr(report, runs[i].report));
    }
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        commit_fault(argv[1]);
        return 1;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_fault_changes_the_exit_status)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
