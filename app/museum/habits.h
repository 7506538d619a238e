/* What the latest open days say of the controls. */
#pragma once

#include <stdbool.h>

struct habit {
    bool lately_used;
    int days_missed; /* open days since its last use on which the other control was used */
};

struct habits {
    struct habit knob, touch;
    int days_unused; /* whole open days since the last session */
    int latest_date; /* YYYYMMDD of the last counts made under a trusted clock, or 0 */
};

struct store;

/* False if the store cannot be read. */
bool habits_read(struct store *store, struct habits *habits);
