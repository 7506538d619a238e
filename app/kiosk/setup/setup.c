/* The menu, and the passing of input to the entry that is open. */
#include "app/kiosk/setup/entry.h"

#define ADDRESS(name) &setup_##name,
static const struct setup_entry *const all_entries[] = {SETUP_ENTRIES(ADDRESS)};

struct setup {
    struct setup_host *host;
    const struct setup_entry *menu[G_N_ELEMENTS(all_entries)];
    int menu_count, selected;

    bool open;
    time_us now, last_key;
    const struct setup_entry *entry; /* NULL in the menu */
    void *state;
    bool finished;
    struct page_row outcome;
    struct staff_page page;
};

struct setup *setup_create(struct setup_host *host)
{
    struct setup *setup = g_new0(struct setup, 1);
    setup->host = host;
    for (size_t i = 0; i < G_N_ELEMENTS(all_entries); i++)
        if (!all_entries[i]->is_offered || all_entries[i]->is_offered(host))
            setup->menu[setup->menu_count++] = all_entries[i];
    return setup;
}

static void leave_entry(struct setup *setup)
{
    if (setup->entry && setup->entry->leave)
        setup->entry->leave(setup->state);
    g_clear_pointer(&setup->state, g_free);
    setup->entry = NULL;
    setup->finished = false;
}

void setup_destroy(struct setup *setup)
{
    if (!setup)
        return;
    leave_entry(setup);
    g_free(setup);
}

struct setup_host *setup_host(const struct setup *setup)
{
    return setup->host;
}

time_us setup_now(const struct setup *setup)
{
    return setup->now;
}

/* A text that is too long is cut between characters. */
static void put_text(char to[PAGE_TEXT_SIZE], const char *text)
{
    const char *end;
    g_strlcpy(to, text, PAGE_TEXT_SIZE);
    g_utf8_validate(to, -1, &end);
    to[end - to] = '\0';
}

void setup_add_row(struct staff_page *page, const char *label, const char *value, bool warning)
{
    if (page->row_count == PAGE_ROWS)
        return;
    struct page_row *row = &page->rows[page->row_count++];
    put_text(row->label, label);
    put_text(row->value, value);
    row->warning = warning;
}

void setup_finish(struct setup *setup, const char *outcome, bool warning)
{
    put_text(setup->outcome.label, outcome);
    setup->outcome.warning = warning;
    setup->finished = true;
}

void setup_save(struct setup *setup, const char *const *names)
{
    if (live_settings_save(setup->host->live, names))
        setup_finish(setup, "Saved. What is set here wins over quench.ini.", false);
    else
        setup_finish(
            setup, "In use until the next start, but not saved: the disk cannot be written.", true);
}

static void choose(struct setup *setup)
{
    setup->entry = setup->menu[setup->selected];
    setup->state = g_malloc0(setup->entry->state_size);
    setup->outcome = (struct page_row){0};
    if (setup->entry->choose)
        setup->entry->choose(setup, setup->state);
    setup->finished |= !setup->entry->describe;
}

static void work_menu(struct setup *setup, const struct input *input)
{
    if (input_is_key(input, INPUT_KEY_UP))
        setup->selected = (setup->selected + setup->menu_count - 1) % setup->menu_count;
    else if (input_is_key(input, INPUT_KEY_DOWN))
        setup->selected = (setup->selected + 1) % setup->menu_count;
    else if (input_is_key(input, INPUT_KEY_ENTER))
        choose(setup);
    else if (input_is_key(input, INPUT_KEY_ESCAPE))
        setup->open = false;
}

static void set_open(struct setup *setup, bool open)
{
    leave_entry(setup);
    setup->open = open;
    setup->selected = 0;
    setup->outcome = (struct page_row){0};
}

bool setup_take_input(struct setup *setup, const struct input *input, time_us now)
{
    if (!setup->open && !input_is_key(input, INPUT_KEY_SETUP))
        return false;
    setup->now = now;
    if (input->kind == INPUT_KEY)
        setup->last_key = now;

    if (input_is_key(input, INPUT_KEY_SETUP))
        set_open(setup, !setup->open);
    else if (!setup->entry)
        work_menu(setup, input);
    else if (input_is_key(input, INPUT_KEY_ESCAPE))
        leave_entry(setup);
    else if (setup->entry->input)
        setup->entry->input(setup, setup->state, input);
    if (setup->finished)
        leave_entry(setup);
    return true;
}

static void describe_menu(const struct setup *setup, struct staff_page *page)
{
    const struct setup_host *host = setup->host;
    put_text(page->title, "Set-up");
    put_text(page->footer, "↑ ↓ choose     Enter opens     Esc returns to the exhibit");
    page->selected = setup->selected;
    for (int i = 0; i < setup->menu_count; i++) {
        g_autofree char *value = setup->menu[i]->value ? setup->menu[i]->value(host) : NULL;
        setup_add_row(page, setup->menu[i]->title, value ? value : "", false);
    }
    setup_add_row(page, "", "", false);
    if (*setup->outcome.label)
        setup_add_row(page, setup->outcome.label, "", setup->outcome.warning);
    if (*host->live->report.shadowed)
        setup_add_row(page, "The set-up wins over quench.ini for", host->live->report.shadowed,
                      false);
    for (int i = 0; i < host->live->report.count; i++) {
        g_autofree char *problem = settings_problem_text(&host->live->report.problems[i]);
        setup_add_row(page, problem, "", true);
    }
}

const struct staff_page *setup_page(struct setup *setup, time_us now)
{
    setup->now = now;
    if (setup->open && now - setup->last_key >= SETUP_TIMEOUT)
        set_open(setup, false);
    if (!setup->open)
        return NULL;
    if (setup->entry) {
        setup->page = (struct staff_page){.selected = -1, .footer = "Esc goes back"};
        put_text(setup->page.title, setup->entry->title);
        setup->entry->describe(setup, setup->state, &setup->page);
    }
    if (setup->finished)
        leave_entry(setup);
    if (!setup->entry) {
        setup->page = (struct staff_page){0};
        describe_menu(setup, &setup->page);
    }
    return &setup->page;
}
