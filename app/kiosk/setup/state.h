/* The set-up's own state, for setup.c and entry.c. Entries see only entry.h. */
#pragma once

#include "app/kiosk/setup/entry.h"

#define SETUP_ENUMERATOR(name) SETUP_ENTRY_##name,
enum { SETUP_ENTRIES(SETUP_ENUMERATOR) SETUP_ENTRY_COUNT };

struct setup {
    struct setup_host *host;
    const struct setup_entry *menu[SETUP_ENTRY_COUNT];
    int menu_count, selected;

    bool open;
    time_us now, last_key;
    const struct setup_entry *entry; /* NULL in the menu */
    void *state;
    bool finished;
    struct page_row outcome;
    struct staff_page page;
};

/* A text that is too long is cut between characters. */
void setup_put_text(char to[PAGE_TEXT_SIZE], const char *text);
