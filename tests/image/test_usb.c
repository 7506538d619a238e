/* Saving to a stick and restoring from it, through the set-up, with a folder for the stick and a
 * thread for the image's helper. */
#include <gio/gio.h>
#include <glib/gstdio.h>

#include "app/kiosk/setup/entry.h"
#include "app/museum/backup/backups.h"
#include "app/museum/backup/stick.h"
#include "app/museum/museum.h"
#include "app/museum/usage/store.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

static struct {
    GSocketListener *listener;
    GCancellable *stop;
    GThread *thread;
    const char *stick;
    const char *refused, *dropped; /* requests that fail, and that end the connection */
    int ejections;                 /* atomic */
} helper;

static struct settings_source source;
static struct setup_host host;
static struct setup *setup;

static void serve(GIOStream *exhibit)
{
    g_autoptr(GDataInputStream) requests =
        g_data_input_stream_new(g_io_stream_get_input_stream(exhibit));
    for (;;) {
        g_autofree char *line = g_data_input_stream_read_line(requests, NULL, NULL, NULL);
        if (!line || (helper.dropped && g_str_has_prefix(line, helper.dropped)))
            return;
        const bool refused = helper.refused && g_str_has_prefix(line, helper.refused);
        g_atomic_int_add(&helper.ejections, g_str_has_prefix(line, "eject"));
        g_output_stream_printf(g_io_stream_get_output_stream(exhibit), NULL, NULL, NULL, "%s%s\n",
                               refused ? "Refused for " : "ok ", helper.stick);
    }
}

static void *listen_for_exhibit(G_GNUC_UNUSED void *data)
{
    for (;;) {
        g_autoptr(GSocketConnection) connection =
            g_socket_listener_accept(helper.listener, NULL, helper.stop, NULL);
        if (!connection)
            return NULL;
        serve(G_IO_STREAM(connection));
    }
}

static void take_card_out(void)
{
    g_clear_pointer(&setup, setup_destroy);
    g_clear_pointer(&host.museum, museum_destroy);
    settings_source_finish(&source);
}

/* Starts the exhibit on the card `name`, whose set-up file is `text`, or absent for NULL. */
static void put_card_in(void **state, const char *name, const char *text)
{
    take_card_out();
    const char *folder = scratch_path(state, name);
    g_mkdir(folder, 0755);
    g_setenv("STATE_DIRECTORY", folder, TRUE);
    source.saved = g_build_filename(folder, SETTINGS_SAVED_NAME, NULL);
    assert_true(!text || g_file_set_contents(source.saved, text, -1, NULL));
    host = (struct setup_host){.source = &source};
    settings_load(&source, &host.settings, &host.report);
    host.museum = museum_create_virtual(&host.settings, &host.report, folder, 0);
    museum_count_recovery(host.museum);
    setup = setup_create(&host);
}

static int start(void **state)
{
    scratch_create(state);
    const char *path = scratch_path(state, "socket");
    g_setenv(STICK_SOCKET_VARIABLE, path, TRUE);
    memset(&helper, 0, sizeof helper);
    helper.listener = g_socket_listener_new();
    helper.stop = g_cancellable_new();
    helper.stick = scratch_path(state, "stick");
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    assert_true(g_socket_listener_add_address(helper.listener, address, G_SOCKET_TYPE_STREAM,
                                              G_SOCKET_PROTOCOL_DEFAULT, NULL, NULL, NULL));
    put_card_in(state, "old", "display.rotation = 90\nexhibit.title = Музей <1>\n");
    helper.thread = g_thread_new("helper", listen_for_exhibit, NULL);
    return 0;
}

static int stop(void **state)
{
    take_card_out();
    g_cancellable_cancel(helper.stop);
    g_thread_join(helper.thread);
    g_object_unref(helper.stop);
    g_object_unref(helper.listener);
    return scratch_remove(state);
}

static void press(enum input_key key)
{
    setup_take_input(setup, &(struct input){.kind = INPUT_KEY, .key = key, .device = "test"}, 0);
}

/* The rows of the page, once no errand is under way. Valid until the next call. */
static const char *shown(void)
{
    static char text[PAGE_ROWS * (2 * PAGE_TEXT_SIZE + 2)];
    do {
        const struct staff_page *page = setup_page(setup, 0);
        char *end = text;
        *end = '\0';
        for (int i = 0; page && i < page->row_count; i++)
            end += sprintf(end, "%s%s|%s\n", i == page->selected ? ">" : "", page->rows[i].label,
                           page->rows[i].value);
        g_thread_yield();
    } while (strstr(text, "Working"));
    return text;
}

static void open_entry(const struct setup_entry *entry)
{
    if (*shown())
        press(INPUT_KEY_SETUP);
    press(INPUT_KEY_SETUP);
    g_autofree char *selected = g_strconcat(">", entry->title, NULL);
    for (int i = 0; i < PAGE_ROWS && !strstr(shown(), selected); i++)
        press(INPUT_KEY_DOWN);
    press(INPUT_KEY_ENTER);
}

static const char *enter(void)
{
    press(INPUT_KEY_ENTER);
    return shown();
}

static const char *save(void)
{
    open_entry(&setup_usb_save);
    return enter();
}

static const char *list(void)
{
    open_entry(&setup_usb_restore);
    return enter();
}

static bool add_recoveries(void *sum, G_GNUC_UNUSED int64_t run, const struct count *count)
{
    *(int64_t *)sum += g_str_equal(count->name, COUNT_RECOVERIES) ? count->value : 0;
    return true;
}

static int64_t recoveries_in(const char *path)
{
    int64_t sum = 0;
    struct store *store = store_open(path, STORE_READ);
    assert_true(store_visit(store, add_recoveries, &sum));
    store_close(store);
    return sum;
}

static void a_fresh_card_gets_everything_even_after_saving_itself(void **state)
{
    assert_contains(save(), "Saved in Quench/backup-001");
    assert_true(
        g_file_test(scratch_path(state, "stick/Quench/backup-001/usage.html"), G_FILE_TEST_EXISTS));
    put_card_in(state, "new", NULL);
    assert_contains(save(), "Saved in Quench/backup-002");

    for (int times = 0; times < 2; times++) {
        assert_contains(list(), ">Backup 2, the newest|Quench\nBackup 1|Музей <1>");
        press(INPUT_KEY_DOWN);
        press(INPUT_KEY_DOWN);
        assert_contains(enter(), "Restored");
        assert_true(host.settings_changed);
        assert_int_equal(host.settings.display_rotation, ROTATION_90);
        assert_int_equal(recoveries_in(scratch_path(state, "new/usage.db")), 2);
    }

    list();
    assert_contains(enter(), "Restored");
    assert_int_equal(host.settings.display_rotation, ROTATION_0);
    assert_int_equal(g_atomic_int_get(&helper.ejections), 8);
}

static void a_failure_at_any_step_is_shown(void **state)
{
    (void)state;
    static const char *const steps[] = {"write", "save", "eject"};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        helper.dropped = NULL;
        helper.refused = steps[i];
        assert_contains(save(), "Refused");
        helper.dropped = steps[i];
        assert_contains(enter(), "does not answer");
    }
    helper.dropped = NULL;
    helper.refused = "restore";
    /* The first two were broken off, and the last two only not confirmed. */
    assert_contains(list(), "Backup 3|");
    assert_null(strstr(shown(), "Backup 2"));
    assert_contains(enter(), "Refused");
}

static void damaged_counts_do_not_hold_up_the_settings(void **state)
{
    save();
    scratch_write(state, "stick/Quench/backup-001/usage.db", "This is not the file it was.");
    put_card_in(state, "new", NULL);
    g_autofree char *problem = backups_restore(1, source.saved);
    assert_contains(problem, "usage.db");
    assert_true(g_file_test(source.saved, G_FILE_TEST_EXISTS));

    scratch_write(state, "broken/usage.db", "Nor is this.");
    g_setenv("STATE_DIRECTORY", scratch_path(state, "broken"), TRUE);
    assert_contains(save(), "All but the statistics is saved");
    assert_contains(list(), "Backup 2");
}

static void a_strangers_stick_changes_nothing(void **state)
{
    scratch_write(state, "stick/Quench/backup-007/about.ini", "\xff\xfe[");
    scratch_write(state, "stick/Quench/backup-99999999999999999999/about.ini", "");
    assert_contains(list(), "no backup");
    g_autofree char *problem = backups_restore(7, source.saved);
    assert_contains(problem, "not on this stick");
    assert_true(g_file_test(source.saved, G_FILE_TEST_EXISTS));
    assert_contains(save(), "backup-008");
}

static void a_long_list_scrolls(void **state)
{
    for (int number = 1; number <= BACKUPS_LISTED + 5; number++) {
        g_autofree char *name = g_strdup_printf("stick/" BACKUP_FOLDER "/about.ini", number);
        scratch_write(state, name, "[backup]\nformat=1\ntitle=Atoms\n");
    }
    list();
    for (int i = 0; i < 2 * BACKUPS_LISTED; i++)
        press(INPUT_KEY_DOWN);
    assert_contains(shown(), ">Backup 6|Atoms");
}

static void leaving_the_page_does_not_break_off_a_save(void **state)
{
    (void)state;
    open_entry(&setup_usb_save);
    press(INPUT_KEY_ENTER);
    press(INPUT_KEY_ESCAPE);
    while (g_atomic_int_get(&helper.ejections) == 0)
        g_thread_yield();
    assert_contains(list(), "Backup 1");
}

static void only_a_system_with_the_helper_offers_it(void **state)
{
    g_unsetenv(STICK_SOCKET_VARIABLE);
    put_card_in(state, "old", NULL);
    press(INPUT_KEY_SETUP);
    assert_contains(shown(), "Health");
    assert_null(strstr(shown(), "USB"));
}

#define usb_test(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void)
{
    const struct CMUnitTest tests[] = {
        usb_test(a_fresh_card_gets_everything_even_after_saving_itself),
        usb_test(a_failure_at_any_step_is_shown),
        usb_test(damaged_counts_do_not_hold_up_the_settings),
        usb_test(a_strangers_stick_changes_nothing),
        usb_test(a_long_list_scrolls),
        usb_test(leaving_the_page_does_not_break_off_a_save),
        usb_test(only_a_system_with_the_helper_offers_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
