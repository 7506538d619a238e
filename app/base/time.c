#include "app/base/time.h"

#include <glib.h>

time_us time_now(void)
{
    return g_get_monotonic_time();
}
