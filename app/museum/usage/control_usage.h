/* What the latest open days say of the controls. */
#pragma once

#include <stdbool.h>

struct control_use {
    bool lately_used;
    int days_missed; /* open days since its last use on which the other control was used */
};

struct control_usage {
    struct control_use knob, touch;
    int days_unused; /* whole open days since the last session */
    int latest_date; /* YYYYMMDD of the last counts made under a trusted clock, or 0 */
};

struct store;

/* False if the store cannot be read. */
bool control_usage_read(struct store *store, struct control_usage *control_usage);
