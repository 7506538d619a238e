#include "app/museum/health/sensors.h"
#include "app/museum/hours/opening.h"
#include "app/settings/hours/line.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <math.h>

static struct hours hours;

/* Keys and values in turn, ended by NULL. */
static void set_hours(const char *const *lines)
{
    hours = (struct hours){0};
    for (; *lines; lines += 2)
        assert_null(hours_add(&hours, lines[0], lines[1]));
}
#define HOURS(...) set_hours((const char *[]){__VA_ARGS__, NULL})

/* In Berlin, for `minutes` from the time given. */
static int minutes_open(const char *from, int minutes)
{
    g_autoptr(GTimeZone) zone = opening_zone("Europe/Berlin");
    time_us wall = 0;
    assert_true(opening_parse_time(from, zone, &wall));
    int open = 0;
    for (int i = 0; i < minutes; i++)
        open += opening_is_open(&hours, opening_local_time(wall + i * SECONDS(60), zone));
    return open;
}

static bool is_open(const char *time)
{
    return minutes_open(time, 1) == 1;
}

static void opens_and_closes_on_the_minute(void **state G_GNUC_UNUSED)
{
    HOURS("tue-sun", "9:30-17:00");
    assert_false(is_open("2027-03-02T09:29:59"));
    assert_true(is_open("2027-03-02T09:30"));
    assert_true(is_open("2027-03-02T16:59:59"));
    assert_false(is_open("2027-03-02T17:00"));
    assert_int_equal(minutes_open("2027-03-01T00:00", MINUTES_A_DAY), 0);
    assert_int_equal(minutes_open("2027-03-01T00:00", 7 * MINUTES_A_DAY), 6 * 450);
}

static void follows_daylight_saving(void **state G_GNUC_UNUSED)
{
    HOURS("daily", "9-17");
    assert_false(is_open("2027-03-27T07:00:00Z"));
    assert_true(is_open("2027-03-28T07:00:00Z"));
    assert_true(is_open("2027-10-30T07:00:00Z"));
    assert_false(is_open("2027-10-31T07:00:00Z"));
    assert_true(is_open("2050-07-01T07:00:00Z"));
    HOURS("sat", "22:00-04:00");
    assert_int_equal(minutes_open("2027-03-27T12:00", MINUTES_A_DAY), 5 * 60);
    assert_int_equal(minutes_open("2027-10-30T12:00", MINUTES_A_DAY), 7 * 60);
    HOURS("sun", "02:30-04:00"); /* in spring there is no half past two */
    assert_int_equal(minutes_open("2027-03-28T00:00", 600), 60);
}

static void a_late_evening_belongs_to_its_own_day(void **state G_GNUC_UNUSED)
{
    HOURS("daily", "10-17", "31 dec", "8pm-2am", "closed", "1 jan", "fri", "10:00-01:00", "closed",
          "2027-03-12");
    assert_true(is_open("2028-01-01T01:59"));
    assert_int_equal(minutes_open("2028-01-01T02:00", 22 * 60), 0);
    assert_true(is_open("2027-03-06T00:30"));
    assert_false(is_open("2027-03-13T00:30"));
}

static void the_narrowest_rule_wins_in_any_order(void **state G_GNUC_UNUSED)
{
    HOURS("2027-12-28", "11-12", "24 dec", "10-14", "closed", "20 dec - 2 jan", "first fri",
          "10-22", "last sun", "closed", "thu", "10-21", "daily", "10-17");
    static const struct {
        const char *day;
        int hours;
    } days[] = {
        {"2027-12-01T00:00", 7}, {"2027-12-02T00:00", 11}, {"2027-05-07T00:00", 12},
        {"2027-10-08T00:00", 7}, {"2027-10-24T00:00", 7},  {"2027-04-25T00:00", 0},
        {"2027-12-24T00:00", 4}, {"2027-12-28T00:00", 1},  {"2028-12-28T00:00", 0},
        {"2027-01-01T00:00", 0}, {"2028-01-03T00:00", 7},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(days); i++)
        assert_int_equal(minutes_open(days[i].day, MINUTES_A_DAY), 60 * days[i].hours);
}

static int hours_open(const char *date)
{
    g_autofree char *midnight = g_strconcat(date, "T00:00", NULL);
    return minutes_open(midnight, MINUTES_A_DAY) / 60;
}

static void a_season_leaves_closed_days_closed(void **state G_GNUC_UNUSED)
{
    HOURS("daily", "10-17", "closed", "mon, 25 dec", "1 jul to 31 aug", "10-19", "2027-07-12",
          "10-12", "dec 2027", "10-20");
    assert_int_equal(hours_open("2027-07-05"), 0);
    assert_int_equal(hours_open("2027-07-06"), 9);
    assert_int_equal(hours_open("2027-07-12"), 2);
    assert_int_equal(hours_open("2027-12-24"), 10);
    assert_int_equal(hours_open("2027-12-25"), 0);
    HOURS("nov-mar weekends", "10-16", "apr-oct", "10-18", "thu in jul-aug", "10-21");
    assert_int_equal(hours_open("2027-03-01"), 0);
    assert_int_equal(hours_open("2027-07-05"), 8);
    assert_int_equal(hours_open("2027-07-08"), 11);
}

static void a_range_of_closed_weekdays_alone_opens_them(void **state G_GNUC_UNUSED)
{
    HOURS("daily", "closed", "1 jul to 31 aug", "10-19");
    assert_int_equal(hours_open("2027-06-30"), 0);
    assert_int_equal(hours_open("2027-07-01"), 9);
    HOURS("mon-fri", "9-17", "18-19 sep 2027", "10-16");
    assert_int_equal(hours_open("2027-09-19"), 6);
}

static void a_date_with_its_weekday_does_not_recur(void **state G_GNUC_UNUSED)
{
    HOURS("daily", "10-17", "closed", "Fri Dec 31 to Sun Jan 2");
    assert_int_equal(hours_open("2027-12-24"), 7);
    assert_int_equal(hours_open("2027-12-31") + hours_open("2028-01-02"), 0);
    assert_int_equal(hours_open("2027-01-02") + hours_open("2028-12-31"), 14);
}

static void stays_on_when_in_doubt(void **state G_GNUC_UNUSED)
{
    hours = (struct hours){0};
    assert_true(is_open("2027-03-01T03:00"));
    HOURS("closed", "mon, 25 dec");
    assert_true(is_open("2027-03-02T03:00"));
    assert_false(is_open("2027-03-01T12:00"));
    HOURS("daily", "closed");
    assert_int_equal(minutes_open("1970-01-01T00:00", MINUTES_A_DAY), MINUTES_A_DAY);
    g_autoptr(GTimeZone) utc = opening_zone("UTC");
    assert_true(opening_is_open(&hours, opening_local_time(INT64_MAX, utc)));
    assert_true(opening_is_open(&hours, opening_local_time(INT64_MIN, utc)));
}

static void the_clock_needs_something_to_vouch_for_it(void **state)
{
    const char *root = scratch_path(state, "");
    const time_us wall = SECONDS(1800000000);
    assert_int_equal(sensors_clock_source(root, wall), CLOCK_SOURCE_NONE);
    scratch_write(state, "sys/class/rtc/rtc0/since_epoch", "42\n");
    assert_int_equal(sensors_clock_source(root, wall), CLOCK_SOURCE_NONE);
    scratch_write(state, "sys/class/rtc/rtc0/since_epoch", "1800003600\n");
    assert_int_equal(sensors_clock_source(root, wall), CLOCK_SOURCE_BATTERY);
    scratch_write(state, "run/systemd/timesync/synchronized", "");
    assert_int_equal(sensors_clock_source(root, 0), CLOCK_SOURCE_NETWORK);

    assert_false(sensors_trust_clock(TRUST_CLOCK_AUTO, CLOCK_SOURCE_NONE, 20270301, 0));
    assert_true(sensors_trust_clock(TRUST_CLOCK_AUTO, CLOCK_SOURCE_BATTERY, 20270301, 20270301));
    assert_false(sensors_trust_clock(TRUST_CLOCK_AUTO, CLOCK_SOURCE_BATTERY, 20250601, 20270301));
    assert_true(sensors_trust_clock(TRUST_CLOCK_AUTO, CLOCK_SOURCE_NETWORK, 20270301, 20370301));
    assert_true(sensors_trust_clock(TRUST_CLOCK_YES, CLOCK_SOURCE_NONE, 20270301, 20370301));
    assert_false(sensors_trust_clock(TRUST_CLOCK_YES, CLOCK_SOURCE_NETWORK, 19700101, 0));
}

static void the_hottest_sound_sensor_counts(void **state)
{
    const char *root = scratch_path(state, "");
    assert_true(isnan(sensors_celsius(root)));
    scratch_write(state, "sys/class/thermal/thermal_zone0/temp", "61500\n");
    scratch_write(state, "sys/class/thermal/thermal_zone1/temp", "255000\n");
    scratch_write(state, "sys/class/hwmon/hwmon0/temp1_input", "70000\n");
    scratch_write(state, "sys/class/hwmon/hwmon0/name", "nvme\n");
    assert_near(sensors_celsius(root), 61.5, 0);
    scratch_write(state, "sys/class/hwmon/hwmon0/name", "k10temp\n");
    assert_near(sensors_celsius(root), 70, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_and_closes_on_the_minute),
        cmocka_unit_test(follows_daylight_saving),
        cmocka_unit_test(a_late_evening_belongs_to_its_own_day),
        cmocka_unit_test(the_narrowest_rule_wins_in_any_order),
        cmocka_unit_test(a_season_leaves_closed_days_closed),
        cmocka_unit_test(a_range_of_closed_weekdays_alone_opens_them),
        cmocka_unit_test(a_date_with_its_weekday_does_not_recur),
        cmocka_unit_test(stays_on_when_in_doubt),
        scratch_test(the_clock_needs_something_to_vouch_for_it),
        scratch_test(the_hottest_sound_sensor_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
