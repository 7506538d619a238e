/* Saving to a USB stick and restoring from one. The waiting is done by a thread, which finishes its
 * errand even if the page is left. */
#include <stdatomic.h>

#include "app/base/log.h"
#include "app/kiosk/setup/entry.h"
#include "app/museum/backup/backups.h"
#include "app/museum/backup/stick.h"
#include "app/museum/museum.h"

enum task { TASK_SAVE, TASK_LIST, TASK_RESTORE };
enum { BACKUPS_SHOWN = 10 };

/* Counted references, since page and thread may each end first. */
struct errand {
    enum task task;
    struct settings settings;
    char *setup_path;
    int number;
    struct backup_list list;
    char *problem;
    atomic_bool over;
};

struct usb_page {
    struct errand *errand; /* the latest, or NULL */
    int selected;          /* in its list */
};

static void clear_errand(void *data)
{
    struct errand *errand = data;
    g_free(errand->setup_path);
    g_free(errand->problem);
}

static void *run_errand(void *data)
{
    struct errand *errand = data;
    if (errand->task == TASK_SAVE)
        errand->problem = backups_save(&errand->settings, errand->setup_path, &errand->number);
    else if (errand->task == TASK_LIST)
        errand->problem = backups_list(&errand->list);
    else
        errand->problem = backups_restore(errand->number, errand->setup_path);
    if (errand->problem)
        log_warning("USB stick: %s", errand->problem);
    errand->over = true;
    g_atomic_rc_box_release_full(errand, clear_errand);
    return NULL;
}

static void leave(void *data)
{
    struct usb_page *state = data;
    if (state->errand)
        g_atomic_rc_box_release_full(state->errand, clear_errand);
}

static void start(struct setup *setup, struct usb_page *state, enum task task, int number)
{
    const struct setup_host *host = setup_host(setup);
    struct errand *errand = g_atomic_rc_box_new0(struct errand);
    errand->task = task;
    errand->settings = host->settings;
    errand->setup_path = g_strdup(host->source->saved);
    errand->number = number;
    leave(state);
    *state = (struct usb_page){errand, 0};
    g_thread_unref(g_thread_new("usb", run_errand, g_atomic_rc_box_acquire(errand)));
}

static bool is_busy(const struct usb_page *state)
{
    return state->errand && !state->errand->over;
}

static bool has_done(const struct usb_page *state, enum task task)
{
    const struct errand *errand = state->errand;
    return errand && errand->over && errand->task == task && !errand->problem;
}

static void describe_prompt(const struct usb_page *state, struct staff_page *page,
                            const char *action)
{
    if (is_busy(state)) {
        setup_add_row(page, "Working. Leave the stick and the power alone.", "", false);
        *page->footer = '\0';
        return;
    }
    setup_add_row(page, "Plug in one USB stick, formatted as FAT32 or exFAT.", "", false);
    if (state->errand && state->errand->problem)
        setup_add_row(page, state->errand->problem, "", true);
    g_snprintf(page->footer, sizeof page->footer, "Enter %s     Esc goes back", action);
}

static bool is_offered(G_GNUC_UNUSED const struct setup_host *host)
{
    return stick_is_supported();
}

static void work_saving(struct setup *setup, void *state, const struct input *input)
{
    if (!input_is_key(input, INPUT_KEY_ENTER) || is_busy(state) || has_done(state, TASK_SAVE))
        return;
    museum_flush(setup_host(setup)->museum);
    start(setup, state, TASK_SAVE, 0);
}

static void describe_saving(struct setup *setup, void *data, struct staff_page *page)
{
    const struct usb_page *state = data;
    setup_add_row(page, "Saves the settings, the set-up, the statistics, their report and the log.",
                  "", false);
    describe_prompt(state, page, "saves");
    if (has_done(state, TASK_SAVE)) {
        g_autofree char *outcome = g_strdup_printf(
            "Saved in " BACKUP_FOLDER ". You can take the stick out.", state->errand->number);
        setup_finish(setup, outcome, false);
    }
}

const struct setup_entry setup_usb_save = {
    .title = "Save to a USB stick",
    .is_offered = is_offered,
    .state_size = sizeof(struct usb_page),
    .input = work_saving,
    .describe = describe_saving,
    .leave = leave,
};

static void work_restoring(struct setup *setup, void *data, const struct input *input)
{
    struct usb_page *state = data;
    const bool enter = input_is_key(input, INPUT_KEY_ENTER);
    if (has_done(state, TASK_LIST)) {
        const struct backup_list *list = &state->errand->list;
        state->selected += input_is_key(input, INPUT_KEY_DOWN) - input_is_key(input, INPUT_KEY_UP);
        state->selected = CLAMP(state->selected, 0, list->count - 1);
        if (enter)
            start(setup, state, TASK_RESTORE, list->backups[state->selected].number);
    } else if (enter && !is_busy(state) && !has_done(state, TASK_RESTORE)) {
        start(setup, state, TASK_LIST, 0);
    }
}

static void describe_list(const struct usb_page *state, struct staff_page *page)
{
    const struct backup_list *list = &state->errand->list;
    const int first = MAX(state->selected - BACKUPS_SHOWN + 1, 0);
    page->selected = page->row_count + state->selected - first;
    for (int i = first; i < MIN(first + BACKUPS_SHOWN, list->count); i++) {
        g_autofree char *name =
            g_strdup_printf("Backup %d%s", list->backups[i].number, i == 0 ? ", the newest" : "");
        setup_add_row(page, name, list->backups[i].title, false);
    }
    g_strlcpy(page->footer, "↑ ↓ choose     Enter restores     Esc goes back", sizeof page->footer);
}

static void describe_restoring(struct setup *setup, void *data, struct staff_page *page)
{
    const struct usb_page *state = data;
    setup_add_row(page, "A backup replaces the settings and the set-up, and adds its statistics.",
                  "", false);
    if (has_done(state, TASK_LIST))
        describe_list(state, page);
    else
        describe_prompt(state, page, "looks for backups");
    if (has_done(state, TASK_RESTORE)) {
        setup_read_settings(setup);
        setup_finish(setup, "Restored. You can take the stick out.", false);
    }
}

const struct setup_entry setup_usb_restore = {
    .title = "Restore from a USB stick",
    .is_offered = is_offered,
    .state_size = sizeof(struct usb_page),
    .input = work_restoring,
    .describe = describe_restoring,
    .leave = leave,
};
