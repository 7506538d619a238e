#include "app/kiosk/platform/service.h"

#include <glib.h>
#include <inttypes.h>
#include <signal.h>
#include <sys/time.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

enum { STOP_DEADLINE_US = 900000 };

static volatile sig_atomic_t stop_requested, reload_requested;

static void on_signal(int number)
{
    if (number == SIGALRM)
        _exit(EXIT_SUCCESS);
    if (number == SIGHUP) {
        reload_requested = true;
    } else if (!stop_requested) {
        stop_requested = true;
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = STOP_DEADLINE_US}, NULL);
    }
}

void service_catch_signals(void)
{
    static const int caught[] = {SIGTERM, SIGINT, SIGHUP, SIGALRM};
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < G_N_ELEMENTS(caught); i++)
        sigaction(caught[i], &action, NULL);
    /* A journal that restarts, or a file past its size limit, should make a write fail and not kill
     * the process. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool service_stop_requested(void)
{
    return stop_requested;
}

bool service_take_reload_request(void)
{
    if (!reload_requested)
        return false;
    reload_requested = false;
    return true;
}

void service_stopped(void)
{
    signal(SIGALRM, SIG_IGN);
}

bool service_is_managed(void)
{
    return g_getenv("NOTIFY_SOCKET") != NULL;
}

void service_report_progress(void)
{
    sd_notify(0, "READY=1\nWATCHDOG=1");
}

void service_lengthen_watchdog(time_us extra)
{
    uint64_t usual = 0;
    if (sd_watchdog_enabled(0, &usual) > 0)
        sd_notifyf(0, "WATCHDOG_USEC=%" PRIu64 "\nEXTEND_TIMEOUT_USEC=%" PRIu64,
                   usual + (uint64_t)extra, usual + (uint64_t)extra);
}

void service_report_status(const char *status)
{
    sd_notifyf(0, "STATUS=%s", status);
}
