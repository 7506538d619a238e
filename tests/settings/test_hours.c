#include "app/settings/hours.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

/* The rules that a line gives, joined by " | ", or its problem. */
static char *read_line(const char *key, const char *value)
{
    struct hours hours = {0};
    char *problem = hours_add(&hours, key, value);
    if (problem) {
        assert_int_equal(hours.count, 0);
        return problem;
    }
    GString *text = g_string_new(NULL);
    for (int i = 0; i < hours.count; i++) {
        hours_format_days(&hours.rules[i], g_string_append(text, i ? " | " : ""));
        hours_format_times(&hours.rules[i], g_string_append(text, " = "));
    }
    return g_string_free(text, FALSE);
}

static void times_as_people_write_them(void **state G_GNUC_UNUSED)
{
    static const char *const forms[][2] = {
        {"9:30-17:00", "09:30-17:00"},
        {"9am-5pm", "09:00-17:00"},
        {"9.30 a.m. – 5 P.M. # winter", "09:30-17:00"},
        {"9h30 to 17h", "09:30-17:00"},
        {"0930-1700", "09:30-17:00"},
        {"09:30:00-17:00:00", "09:30-17:00"},
        {"10-5pm", "10:00-17:00"},
        {"6-9pm", "18:00-21:00"},
        {"9am-5", "09:00-17:00"},
        {"12am-12pm", "00:00-12:00"},
        {"noon until midnight", "12:00-24:00"},
        {"9-12 and 14-17", "09:00-12:00, 14:00-17:00"},
        {"18-2", "18:00-02:00"},
        {"10:00-01:00", "10:00-01:00"},
        {"0-24", "00:00-24:00"},
        {"all day", "00:00-24:00"},
        {"CLOSED", "closed"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *expected = g_strconcat("mon = ", forms[i][1], NULL);
        for (int side = 0; side < 2; side++) {
            g_autofree char *read = read_line("mon", forms[i][side]);
            assert_string_equal(read, expected);
        }
    }
}

static void days_as_people_write_them(void **state G_GNUC_UNUSED)
{
    static const char *const forms[][2] = {
        {"tue-sun", "tue-sun"},
        {"Tuesday to Sunday", "tue-sun"},
        {"Tues. – Thurs.", "tue-thu"},
        {"sat-mon", "sat-mon"},
        {"daily", "mon-sun"},
        {"weekends", "sat-sun"},
        {"1st Friday of the month", "first fri"},
        {"last thu", "last thu"},
        {"December 25th", "25 dec"},
        {"25.12.", "25 dec"},
        {"29 feb", "29 feb"},
        {"24-26 dec", "24 dec to 26 dec"},
        {"dec 24-26", "24 dec to 26 dec"},
        {"24 dec - 2 jan", "24 dec to 2 jan"},
        {"Dec 25, 2027", "2027-12-25"},
        {"25-Dec-2027", "2027-12-25"},
        {"25/12/2027", "2027-12-25"},
        {"12/25/2027", "2027-12-25"},
        {"3.4.2027", "2027-04-03"},
        {"24 dec to 2 jan 2028", "2027-12-24 to 2028-01-02"},
        {"2027-09-06..2027-09-10", "2027-09-06 to 2027-09-10"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *expected = g_strconcat(forms[i][1], " = closed", NULL);
        g_autofree char *as_key = read_line(forms[i][0], "closed");
        g_autofree char *as_value = read_line("Closed", forms[i][0]);
        g_autofree char *printed = read_line(forms[i][1], "closed");
        assert_string_equal(as_key, expected);
        assert_string_equal(as_value, expected);
        assert_string_equal(printed, expected);
    }
    g_autofree char *list = read_line("closed", "dec 25, 2027-01-02; Mondays & 1 may,");
    assert_string_equal(list,
                        "25 dec = closed | 2027-01-02 = closed | mon = closed | 1 may = closed");
}

static void doubtful_lines_are_refused_with_the_cause(void **state G_GNUC_UNUSED)
{
    static const char *const lines[][3] = {
        {"mon", "9-5", "morning or evening"},
        {"mon", "1-5", "morning or evening"},
        {"mon", "9-25", "not a span"},
        {"mon", "9:60-17", "not a span"},
        {"mon", "9am-13pm", "not a span"},
        {"mon", "9", "not a span"},
        {"mon", "", "hours are missing"},
        {"mon", "08-09,10-11,12-13,14-15,16-17", "at most 4"},
        {"", "9-17", "days are missing"},
        {"mon, thru", "9-17", "not a day"},
        {"closed", "1 jan, 03/04/2027", "day or the month first"},
        {"closed", "30 feb", "not in the calendar"},
        {"closed", "2027-02-29", "not in the calendar"},
        {"closed", "2027-03-02 to 2027-03-01", "ends before it starts"},
        {"closed", "25", "not a day"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *problem = read_line(lines[i][0], lines[i][1]);
        assert_contains(problem, lines[i][2]);
    }
}

static void the_list_of_rules_has_an_end(void **state G_GNUC_UNUSED)
{
    struct hours hours = {0};
    for (int i = 0; i < HOURS_MAX_RULES; i++)
        assert_null(hours_add(&hours, "mon", "9-17"));
    g_autofree char *problem = hours_add(&hours, "tue", "9-17");
    assert_contains(problem, "at most");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_as_people_write_them),
        cmocka_unit_test(days_as_people_write_them),
        cmocka_unit_test(doubtful_lines_are_refused_with_the_cause),
        cmocka_unit_test(the_list_of_rules_has_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
