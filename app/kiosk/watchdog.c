#include "app/kiosk/watchdog.h"

#include "app/kiosk/platform/service.h"

#define FEED_EVERY SECONDS(0.5)
/* A software GPU sets up about 400,000 atoms in a second. This leaves room for a board that is ten
 * times slower, and adds nothing at the scenes' usual sizes. */
enum { ATOMS_IN_A_SECOND = 40000 };

void watchdog_feed(struct watchdog *watchdog, time_us now)
{
    if (now < watchdog->next_feed)
        return;
    service_report_progress();
    watchdog->next_feed = now + FEED_EVERY;
}

void watchdog_allow_for(struct watchdog *watchdog, uint32_t atoms)
{
    const time_us allowance = SECONDS(1) * (atoms / ATOMS_IN_A_SECOND);
    if (allowance != watchdog->allowance)
        service_lengthen_watchdog(allowance);
    watchdog->allowance = allowance;
}
