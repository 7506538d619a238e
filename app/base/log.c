#include "app/base/log.h"

#include <glib.h>
#include <stdio.h>

void log_write(enum log_level level, const char *format, ...)
{
    static const char *const labels[] = {"error: ", "warning: ", ""};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "quench: %s%s\n", labels[level], message);
}
