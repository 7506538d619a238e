#include "tests/support/stick_rig.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "app/museum/backup/backups.h"
#include "app/museum/backup/helper/mounts.h"
#include "app/museum/backup/helper/requests.h"
#include "app/museum/backup/helper/restore.h"
#include "app/museum/backup/stick.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"
#include "tests/support/wrap.h"

struct stick_rig stick_rig;

static struct {
    GSocketListener *listener;
    GCancellable *stop;
    GThread *thread;
    GMutex busy;
    int unsynced;         /* a copy of the descriptor that was last written to, or -1 */
    char *unsynced_drive; /* where a change waits for a sync, or NULL */
} helper;

static bool has_power(void)
{
    return stick_rig.fault != FAULT_POWER_CUT || stick_rig.steps <= stick_rig.fault_step;
}

/* Counts a step, and says whether it works. */
static bool step(void)
{
    const bool chosen = stick_rig.steps++ == stick_rig.fault_step;
    if (chosen && stick_rig.fault == FAULT_POWER_CUT && helper.unsynced >= 0)
        g_assert(ftruncate(helper.unsynced, 1) == 0);
    errno = EIO;
    return has_power() && !(chosen && stick_rig.fault == FAULT_ERROR);
}

static bool is_on_card(int file)
{
    g_autofree char *link = g_strdup_printf("/proc/self/fd/%d", file);
    g_autofree char *path = g_file_read_link(link, NULL);
    return g_str_has_prefix(path, stick_rig.places.card);
}

/* Two drives keep no order between them, so one must be synced before the other is changed. */
static bool change(int file)
{
    char *drive = is_on_card(file) ? "card" : "other";
    g_assert(stick_rig.card_writable || !is_on_card(file) || !has_power());
    g_assert(stick_rig.fault || !helper.unsynced_drive ||
             g_str_equal(helper.unsynced_drive, drive));
    helper.unsynced_drive = drive;
    return step();
}

static void forget_unsynced(void)
{
    if (helper.unsynced >= 0)
        close(helper.unsynced);
    helper.unsynced = -1;
}

WRAP(ssize_t, write, (int file, const void *bytes, size_t size))
{
    if (file == STDERR_FILENO)
        return REAL_CALL(write)(file, bytes, size);
    const bool lies = stick_rig.fault == FAULT_LIE && stick_rig.steps == stick_rig.fault_step;
    if (!change(file))
        return -1;
    forget_unsynced();
    helper.unsynced = dup(file);
    /* Large files go in several pieces, as they may on a real disk. */
    return REAL_CALL(write)(file, lies ? "\xfe" : bytes, lies ? 1 : MIN(size, 16384));
}

WRAP(int, fsync, (G_GNUC_UNUSED int file))
{
    if (!step())
        return -1;
    forget_unsynced();
    helper.unsynced_drive = NULL;
    return 0;
}

WRAP(int, syncfs, (G_GNUC_UNUSED int file))
{
    return step() ? 0 : -1;
}

WRAP(int, mkdirat, (int folder, const char *name, mode_t mode))
{
    return change(folder) ? REAL_CALL(mkdirat)(folder, name, mode) : -1;
}

WRAP(int, unlinkat, (int folder, const char *name, int flags))
{
    return change(folder) ? REAL_CALL(unlinkat)(folder, name, flags) : -1;
}

/* On FAT, a power cut during a renaming can lose the file under both names. */
WRAP(int, renameat, (int folder, const char *from, int to_folder, const char *to))
{
    const bool had_power = has_power();
    if (change(folder))
        return REAL_CALL(renameat)(folder, from, to_folder, to);
    if (had_power && !has_power() && is_on_card(folder)) {
        REAL_CALL(unlinkat)(to_folder, to, 0);
        g_autofree char *scrap = g_build_filename(stick_rig.places.card, "FSCK0000.REC", NULL);
        g_assert(REAL_CALL(renameat)(folder, from, AT_FDCWD, scrap) == 0);
    }
    errno = EIO;
    return -1;
}

WRAP(int, statvfs, (const char *path, struct statvfs *drive))
{
    const int result = REAL_CALL(statvfs)(path, drive);
    if (stick_rig.card_full)
        drive->f_bavail = 1;
    return result;
}

bool mounts_attach_stick(G_GNUC_UNUSED const char *folder, G_GNUC_UNUSED bool writable,
                         GError **error)
{
    stick_rig.stick_mounted = !stick_rig.no_stick && step();
    return stick_rig.stick_mounted || tree_refuse(error, "No stick found.");
}

bool mounts_detach_stick(const char *folder, GError **error)
{
    if (!stick_rig.stick_mounted)
        return true;
    stick_rig.stick_mounted = false;
    g_autofree char *report = g_strdup_printf("%s/" BACKUP_FOLDER "/usage.html", folder, 1);
    if (stick_rig.stick_forgets)
        unlink(report);
    return step() || tree_refuse(error, "The stick was pulled out.");
}

bool mounts_is_mounted(const char *folder)
{
    if (g_str_equal(folder, stick_rig.places.stick))
        return stick_rig.stick_mounted;
    return g_str_equal(folder, stick_rig.places.card) ? !stick_rig.card_unmounted
                                                      : !stick_rig.data_unmounted;
}

bool mounts_set_writable(G_GNUC_UNUSED const char *folder, bool writable, GError **error)
{
    if ((writable && stick_rig.card_locked) || !step())
        return tree_refuse(error, "The QUENCH drive cannot be written.");
    stick_rig.card_writable = writable;
    return true;
}

char *mounts_run(const char *command, G_GNUC_UNUSED GError **error)
{
    return g_strconcat("What ", command, " said", NULL);
}

static void *serve(G_GNUC_UNUSED void *data)
{
    for (;;) {
        g_autoptr(GSocket) exhibit =
            g_socket_listener_accept_socket(helper.listener, NULL, helper.stop, NULL);
        if (!exhibit)
            return NULL;
        g_mutex_lock(&helper.busy);
        g_assert(fcntl(g_socket_get_fd(exhibit), F_SETFL, 0) == 0);
        FILE *requests = fdopen(dup(g_socket_get_fd(exhibit)), "r");
        FILE *replies = fdopen(dup(g_socket_get_fd(exhibit)), "w");
        requests_serve(&stick_rig.places, requests, replies);
        fclose(requests);
        fclose(replies);
        g_atomic_int_inc(&stick_rig.connections_ended);
        g_mutex_unlock(&helper.busy);
    }
}

void stick_rig_await_idle(void)
{
    g_mutex_lock(&helper.busy);
    g_mutex_unlock(&helper.busy);
}

static void mend(void)
{
    stick_rig_await_idle();
    forget_unsynced();
    helper.unsynced_drive = NULL;
    stick_rig = (struct stick_rig){.places = stick_rig.places};
}

static const char *make_folder(void **state, const char *card, const char *part)
{
    g_autofree char *name = g_build_filename(card, part, NULL);
    const char *path = scratch_path(state, name);
    assert_int_equal(g_mkdir_with_parents(path, 0755), 0);
    return path;
}

void stick_rig_insert(void **state, const char *name)
{
    mend();
    stick_rig.places.card = make_folder(state, name, "card");
    stick_rig.places.state = make_folder(state, name, "state");
    g_autofree char *records = g_build_filename(name, "records", NULL);
    stick_rig.places.records = scratch_path(state, records);
    g_setenv("STATE_DIRECTORY", stick_rig.places.state, TRUE);
}

void stick_rig_restart(void)
{
    mend();
    assert_true(restore_settle(&stick_rig.places, NULL));
    assert_false(stick_rig.card_writable);
    backups_resume();
}

static void describe_file(GString *text, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *contents = NULL;
    if (g_file_get_contents(path, &contents, NULL, NULL))
        g_string_append_printf(text, "%s: %s\n", name, contents);
}

char *stick_rig_settings(void)
{
    GString *text = g_string_new("");
    g_autoptr(GPtrArray) names = tree_list(stick_rig.places.card, NULL);
    for (unsigned i = 0; i < names->len; i++)
        describe_file(text, stick_rig.places.card, names->pdata[i]);
    describe_file(text, stick_rig.places.state, SETTINGS_SAVED_NAME);
    return g_string_free(text, FALSE);
}

int stick_rig_start(void **state)
{
    scratch_create(state);
    const char *path = scratch_path(state, "socket");
    g_setenv(STICK_SOCKET_VARIABLE, path, TRUE);
    stick_rig.places.stick = make_folder(state, "stick", "");
    stick_rig.places.version = scratch_write(state, "version", "quench-test\n");
    helper.unsynced = -1;
    helper.listener = g_socket_listener_new();
    helper.stop = g_cancellable_new();
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(path);
    assert_true(g_socket_listener_add_address(helper.listener, address, G_SOCKET_TYPE_STREAM,
                                              G_SOCKET_PROTOCOL_DEFAULT, NULL, NULL, NULL));
    stick_rig_insert(state, "old");
    helper.thread = g_thread_new("helper", serve, NULL);
    return 0;
}

int stick_rig_stop(void **state)
{
    g_cancellable_cancel(helper.stop);
    g_thread_join(helper.thread);
    g_object_unref(helper.stop);
    g_object_unref(helper.listener);
    forget_unsynced();
    return scratch_remove(state);
}
