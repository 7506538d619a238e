/* A backup that 0.1.0 saved is restored whole, and the translation in it is used whole. */
#include <gettext-po.h>

#include "app/museum/backup/backups.h"
#include "app/museum/usage/usage.h"
#include "app/visitor/ui/language.h"
#include "tests/support/scratch.h"
#include "tests/support/stick_rig.h"
#include "tests/support/test.h"

#define STICK "tests/released/0.1.0/stick"
#define BACKUP STICK "/Quench/backup-001/"

static void its_backup_is_restored(void **state)
{
    scratch_write(state, "old/card/quench.ini", "# A fresh card\n");
    char *copy[] = {"cp", "-r", STICK, scratch_path(state, ""), NULL};
    assert_true(
        g_spawn_sync(NULL, copy, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
    static struct backup_list list;
    assert_true(backups_list(&list, NULL));
    assert_string_equal(list.backups[0].title, "Museo della Scienza");
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    assert_true(backups_restore(list.backups[0].number, notes, NULL));
    assert_int_equal(notes->len, 0);

    static const char *const files[][2] = {
        {BACKUP "card/quench.ini", "old/card/quench.ini"},
        {BACKUP "card/logo.png", "old/card/logo.png"},
        {BACKUP "card/translations/it.po", "old/card/translations/it.po"},
        {BACKUP "setup.ini", "old/state/setup.ini"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        char *contents;
        gsize size;
        assert_true(g_file_get_contents(files[i][0], &contents, &size, NULL));
        g_autoptr(GBytes) saved = g_bytes_new_take(contents, size);
        assert_true(tree_holds(scratch_path(state, files[i][1]), saved));
    }
    struct usage usage;
    assert_null(usage_read(&usage, scratch_path(state, "old/state/usage.db"), (struct period){0}));
    assert_int_equal(usage.days->len, 2);
    assert_int_equal(usage_sum(&usage.total, COUNT_SESSIONS), 3);
    usage_finish(&usage);
}

static void expect_said(const struct language *language, const char *message, unsigned n,
                        const char *translation)
{
    g_autoptr(GString) expected = g_string_new(translation);
    g_autofree char *number = g_strdup_printf("%u", n);
    g_string_replace(expected, "{n}", number, 0);
    char said[256];
    assert_true(language_say(language, message, n, said, sizeof said));
    assert_string_equal(said, expected->str);
}

static void its_translation_is_used_whole(void **state)
{
    (void)state;
    struct language *language = language_open("it", BACKUP "card/translations");
    assert_null(language_problem(language));
    po_file_t file = po_file_read(BACKUP "card/translations/it.po", &(struct po_xerror_handler){0});
    po_message_iterator_t messages = po_message_iterator(file, NULL);
    int count = 0;
    for (po_message_t message; (message = po_next_message(messages));) {
        const char *english = po_message_msgid(message);
        if (!*english)
            continue;
        expect_said(language, english, 1, po_message_msgstr(message));
        if (po_message_msgid_plural(message))
            expect_said(language, english, 5, po_message_msgstr_plural(message, 1));
        count++;
    }
    assert_int_equal(count, 44);
    po_message_iterator_free(messages);
    po_file_free(file);
    language_close(language);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        stick_test(its_backup_is_restored),
        stick_test(its_translation_is_used_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
