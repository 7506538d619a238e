/* A USB stick, on loan from the image's root helper (stick.sh, which lists the requests). The
 * exhibit cannot mount anything itself. These calls wait, so they are not for the frame loop. */
#pragma once

#include <stdbool.h>

#define STICK_SOCKET_VARIABLE "QUENCH_STICK_SOCKET"

enum stick_access { STICK_READ, STICK_WRITE };

struct stick;

/* Whether this system has the helper. */
bool stick_is_supported(void);

/* Never NULL. */
struct stick *stick_open(enum stick_access how);
/* Unmounts it, and returns NULL or the first problem as a sentence for staff, to be freed. */
char *stick_close(struct stick *stick);

/* Where it is mounted, or NULL if it could not be. */
const char *stick_folder(const struct stick *stick);
/* False on failure, which stick_close explains. */
bool stick_ask(struct stick *stick, const char *request, const char *folder);
/* Takes over `problem`, which may be NULL, for stick_close. Returns whether it was NULL. */
bool stick_note(struct stick *stick, char *problem);
