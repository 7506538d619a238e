#include "app/base/output.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>

#include "app/base/log.h"

bool output_text(const char *text)
{
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return true;
    log_error("cannot write to standard output: %s", g_strerror(errno));
    return false;
}
