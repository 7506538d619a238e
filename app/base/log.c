#include "app/base/log.h"

#include <glib.h>
#include <stdio.h>

#include "app/base/time.h"

/* A token bucket for one message. */
struct allowance {
    time_us full_at; /* when the bucket is full again; each line adds one refill to it */
    unsigned left_out;
};

static GMutex lock;
static GHashTable *allowances; /* by the format's address; NULL while there is no limit */

void log_limit_rate(bool on)
{
    g_mutex_lock(&lock);
    g_clear_pointer(&allowances, g_hash_table_unref);
    if (on)
        allowances = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_mutex_unlock(&lock);
}

static bool allow(const char *format, unsigned *left_out)
{
    if (!allowances)
        return true;
    struct allowance *allowance = g_hash_table_lookup(allowances, format);
    if (!allowance) {
        allowance = g_new0(struct allowance, 1);
        g_hash_table_insert(allowances, (void *)format, allowance);
    }
    const time_us now = time_now(), refill = SECONDS(LOG_REFILL_SECONDS);
    if (allowance->full_at - now > (LOG_BURST - 1) * refill) {
        allowance->left_out++;
        return false;
    }
    allowance->full_at = MAX(allowance->full_at, now) + refill;
    *left_out = allowance->left_out;
    allowance->left_out = 0;
    return true;
}

void log_write(enum log_level level, const char *format, ...)
{
    static const char *const labels[] = {"error: ", "warning: ", ""};
    unsigned left_out = 0;
    g_mutex_lock(&lock);
    const bool allowed = allow(format, &left_out);
    g_mutex_unlock(&lock);
    if (!allowed)
        return;

    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (left_out)
        fprintf(stderr, "quench: %s%s (after %u like it)\n", labels[level], message, left_out);
    else
        fprintf(stderr, "quench: %s%s\n", labels[level], message);
}
