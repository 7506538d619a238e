#include "app/museum/backup/helper/requests.h"

#include "app/base/log.h"
#include "app/museum/backup/format.h"
#include "app/museum/backup/helper/mounts.h"
#include "app/museum/backup/helper/restore.h"

static bool write_log(const struct places *places, const char *folder, GError **error)
{
    g_autofree char *version = tree_read_text(places->version, error);
    /* The end of it, so that no log can be too large for a backup. */
    g_autofree char *log =
        version ? mounts_run("journalctl --no-hostname --output short-iso --lines 50000", error)
                : NULL;
    g_autofree char *version_path = g_build_filename(folder, "version.txt", NULL);
    g_autofree char *log_path = g_build_filename(folder, "log.txt", NULL);
    return log && tree_write_text(version_path, version, error) &&
           tree_write_text(log_path, log, error);
}

/* The exhibit is told too, since staff may have left the set-up meanwhile. */
static bool put_to_use(void)
{
    static const char *const commands[] = {"systemctl restart --no-block quench-network.service",
                                           "systemctl reload quench.service"};
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(GError) error = NULL;
        g_free(mounts_run(commands[i], &error));
        if (error)
            log_warning("the settings may not be in use until the next start: %s", error->message);
    }
    return true;
}

static bool restore_from(const struct places *places, const char *folder, GError **error)
{
    g_autoptr(GTree) snapshot = format_read(folder, NULL, error);
    return snapshot && restore_apply(places, snapshot, error) && put_to_use();
}

/* The folder of the backup that `request` names after `verb`, to be freed, or NULL. */
static char *named_backup(const struct places *places, const char *request, const char *verb)
{
    gint64 number;
    if (!g_str_has_prefix(request, verb) || !mounts_is_mounted(places->stick) ||
        !g_ascii_string_to_signed(request + strlen(verb), 10, 1, BACKUP_HIGHEST_NUMBER, &number,
                                  NULL))
        return NULL;
    return format_folder(places->stick, (int)number);
}

static bool obey(const struct places *places, const char *request, const char **answer,
                 GError **error)
{
    if (g_str_equal(request, "card")) {
        *answer = places->card;
        return restore_settle(places, error);
    }
    if (g_str_equal(request, "read") || g_str_equal(request, "write")) {
        *answer = places->stick;
        return mounts_detach_stick(places->stick, error) &&
               mounts_attach_stick(places->stick, g_str_equal(request, "write"), error);
    }
    if (g_str_equal(request, "eject"))
        return mounts_detach_stick(places->stick, error);
    if (g_str_equal(request, "undo"))
        return restore_undo(places, error) && put_to_use();
    g_autofree char *to_log = named_backup(places, request, "log ");
    if (to_log)
        return write_log(places, to_log, error);
    g_autofree char *to_restore = named_backup(places, request, "restore ");
    return to_restore ? restore_from(places, to_restore, error)
                      : tree_refuse(error, "Unknown request, or no stick is mounted.");
}

void requests_serve(const struct places *places, FILE *requests, FILE *replies)
{
    char line[32];
    while (fgets(line, sizeof line, requests) && strchr(line, '\n')) {
        const char *answer = "";
        g_autoptr(GError) error = NULL;
        const bool done = obey(places, g_strchomp(line), &answer, &error);
        if (fprintf(replies, "%s%s\n", done ? "ok " : "",
                    done ? answer : g_strdelimit(error->message, "\n", ' ')) < 0 ||
            fflush(replies) != 0)
            break;
    }
    g_autoptr(GError) error = NULL;
    if (!mounts_detach_stick(places->stick, &error))
        log_warning("%s", error->message);
}
