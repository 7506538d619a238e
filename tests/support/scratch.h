/* A folder for one test: give cmocka these as its set-up and tear-down, or use scratch_test. */
#pragma once

int scratch_create(void **state);
int scratch_remove(void **state);
#define scratch_test(test) cmocka_unit_test_setup_teardown(test, scratch_create, scratch_remove)

/* A path in the folder, valid until the test ends. */
char *scratch_path(void **state, const char *name);
/* Writes the file, with any folders that it needs, and returns its path. */
char *scratch_write(void **state, const char *name, const char *text);

#define assert_contains(text, part)                          \
    do {                                                     \
        if (!strstr(text, part))                             \
            fail_msg("\"%s\" is not in \"%s\"", part, text); \
    } while (0)
