#include "app/base/date.h"

GDate date_unpack(int date)
{
    const GDateDay day = (GDateDay)(date % 100);
    const GDateMonth month = (GDateMonth)(date / 100 % 100);
    const GDateYear year = (GDateYear)(date / 10000);
    GDate unpacked;
    g_date_clear(&unpacked, 1);
    if (date > 0 && date <= 99991231 && g_date_valid_dmy(day, month, year))
        g_date_set_dmy(&unpacked, day, month, year);
    return unpacked;
}

int date_pack(const GDate *date)
{
    return g_date_get_year(date) * 10000 + (int)g_date_get_month(date) * 100 + g_date_get_day(date);
}
