#include "app/kiosk/fault_files.h"

#include <glib.h>
#include <unistd.h>

#include "app/base/folders.h"
#include "app/base/log.h"

/* These two take over `path`. A count of 0 has no file. */
static unsigned read_count(char *path)
{
    g_autofree char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    g_free(path);
    return text ? (unsigned)strtoul(text, NULL, 10) : 0;
}

static void write_count(char *path, unsigned count)
{
    g_autofree char *text = g_strdup_printf("%u\n", count);
    g_autoptr(GError) error = NULL;
    if (count == 0)
        unlink(path);
    else if (!g_file_set_contents(path, text, -1, &error))
        log_warning("%s", error->message);
    g_free(path);
}

struct fault_history fault_files_read(void)
{
    return (struct fault_history){
        .failed_processes = read_count(folder_runtime_file("failures", FOLDER_WRITE)),
        .reboots = read_count(folder_state_file("reboots", FOLDER_WRITE)),
        .trials = read_count(folder_runtime_file("trials", FOLDER_WRITE)),
    };
}

void fault_files_update(struct fault_history old, struct fault_history new)
{
    if (new.failed_processes != old.failed_processes)
        write_count(folder_runtime_file("failures", FOLDER_WRITE), new.failed_processes);
    if (new.reboots != old.reboots)
        write_count(folder_state_file("reboots", FOLDER_WRITE), new.reboots);
    if (new.trials != old.trials)
        write_count(folder_runtime_file("trials", FOLDER_WRITE), new.trials);
}

bool fault_files_take_crash(void)
{
    g_autofree char *path = folder_runtime_file("crashed", FOLDER_WRITE);
    return unlink(path) == 0;
}
