/* What was damaged or lost, kept in the state folder until staff have seen it: a line for each. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define LOSSES_FILE_NAME "losses.txt"

enum { LOSSES_SHOWN = 8 };

/* The oldest that are unseen, in valid UTF-8. */
struct loss_list {
    int count;
    char lines[LOSSES_SHOWN][256];
};

/* One thread at a time may use it. While the file cannot be written, changes wait in memory. */
struct losses;

struct losses *losses_open(const char *folder);
void losses_close(struct losses *losses);

/* Also logs it. */
void losses_add(struct losses *losses, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Reads the file anew, since others may have added to it or deleted it. */
void losses_list(struct losses *losses, struct loss_list *list);
void losses_forget(struct losses *losses, const struct loss_list *seen);
