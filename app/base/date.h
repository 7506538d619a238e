/* Between YYYYMMDD, as dates are stored, and GLib's dates. */
#pragma once

#include <glib.h>

/* A date that does not exist is not g_date_valid. */
GDate date_unpack(int date);
int date_pack(const GDate *date);
