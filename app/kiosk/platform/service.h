/* This process as systemd and signals see it. Without systemd the notices go nowhere. */
#pragma once

#include <stdbool.h>

#include "app/base/time.h"

/* SIGTERM and SIGINT ask for a stop and SIGHUP for a reload. A process that is still running 0.9 s
 * after the first request to stop, perhaps stuck in a driver, ends there and then. */
void service_catch_signals(void);
bool service_stop_requested(void);
bool service_take_reload_request(void);
/* All is saved and closed, so the process may take its time to exit. */
void service_stopped(void);

bool service_is_managed(void);

/* Starts the watchdog at the first call, and feeds it at the rest. */
void service_report_progress(void);
/* Makes the watchdog, and the limit on starting, this much longer than the unit says. */
void service_lengthen_watchdog(time_us extra);
/* One line for `systemctl status`. */
void service_report_status(const char *status);
