/* A USB stick, on loan from the image's root helper (helper/requests.h lists the requests). The
 * exhibit cannot mount anything itself. These calls wait, so they are not for the frame loop. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define STICK_SOCKET_VARIABLE "QUENCH_STICK_SOCKET"

struct stick;

/* Whether this system has the helper. */
bool stick_is_supported(void);

/* Connects to the helper. Never NULL: a failure shows at the first request. */
struct stick *stick_open(void);
/* The helper unmounts the stick, if it was not ejected. */
void stick_close(struct stick *stick);

/* Returns what follows "ok" in the reply, valid until the stick is closed, or NULL on failure. */
const char *stick_ask(struct stick *stick, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
