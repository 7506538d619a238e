#include "app/settings/hours/line.h"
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
        {"10:00-12:00 ; 14:00-18:00", "10:00-12:00, 14:00-18:00"},
        {"\"10-12\" ;14-16 ; 18-20 ; late", "10:00-12:00, 14:00-16:00, 18:00-20:00"},
        {"9am-1pm 2pm-5pm", "09:00-13:00, 14:00-17:00"},
        {"9-12 / 14-17", "09:00-12:00, 14:00-17:00"},
        {"10-21 ; late opening", "10:00-21:00"},
        {"10-17 ; was 9-17", "10:00-17:00"},
        {"10-17 ; 2027-2028 season", "10:00-17:00"},
        {"10-17 ; closed on Tuesdays", "10:00-17:00"},
        {"10-17 # 9-17", "10:00-17:00"},
        {"open from noon to 5", "12:00-17:00"},
        {"between 10 and 17", "10:00-17:00"},
        {"24/7", "00:00-24:00"},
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
        {"Thursday, November 25, 2027", "2027-11-25"},
        {"Thu, 25 Nov 2027", "2027-11-25"},
        {"25 November 2027, Thursday", "2027-11-25"},
        {"Thursday the 25th of November, 2027", "2027-11-25"},
        {"Fri Dec 24", "fri 24 dec"},
        {"Friday, December 24 - Sunday, January 2", "fri 24 dec to sun 2 jan"},
        {"Mon 6 - Fri 10 Sep 2027", "2027-09-06 to 2027-09-10"},
        {"Thursday and Friday, November 25-26, 2027", "2027-11-25 to 2027-11-26"},
        {"Sat-Sun, 3-4 July 2027", "2027-07-03 to 2027-07-04"},
        {"February", "1 feb to 29 feb"},
        {"feb 2027", "2027-02-01 to 2027-02-28"},
        {"jul-aug", "1 jul to 31 aug"},
        {"November to March 2028", "2027-11-01 to 2028-03-31"},
        {"from 15 June through August inclusive", "15 jun to 31 aug"},
        {"1 jul to 31 aug tue-sun", "tue-sun in 1 jul to 31 aug"},
        {"Mondays between November and March", "mon in 1 nov to 31 mar"},
        {"mon 1 nov to 31 mar", "mon in 1 nov to 31 mar"},
        {"jan except weekends", "mon-fri in 1 jan to 31 jan"},
        {"every day except Monday and Tuesday", "wed-sun"},
        {"fourth thu nov", "fourth thu in 1 nov to 30 nov"},
        {"the last Monday in May", "last mon in 1 may to 31 may"},
        {"Fourth Thursday of November 2027", "2027-11-25"},
        {"every second Tuesday of the month", "second tue"},
        {"New Year’s Day", "1 jan"},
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

static void lists_keep_together_what_belongs_together(void **state G_GNUC_UNUSED)
{
    static const char *const lists[][2] = {
        {"mon, 25 dec, 1 jan", "mon | 25 dec | 1 jan"},
        {"mon, 2027-03-26", "mon | 2027-03-26"},
        {"November fourth Thursday", "fourth thu in 1 nov to 30 nov"},
        {"mon, Thu 25 Nov 2027", "mon | 2027-11-25"},
        {"24, 25 and 31 December", "24 dec | 25 dec | 31 dec"},
        {"Dec 24 & 25, 2027", "2027-12-24 | 2027-12-25"},
        {"24-26, 31 dec", "24 dec to 26 dec | 31 dec"},
        {"dec 24, 25, 1 and 2 jan", "24 dec | 25 dec | 1 jan | 2 jan"},
        {"Thu 25 and Fri 26 Nov 2027", "2027-11-25 | 2027-11-26"},
        {"25 dec, 26 March 2027", "25 dec | 2027-03-26"},
        {"1st and 3rd Monday", "first mon | third mon"},
        {"mon, fourth thu nov", "mon | fourth thu in 1 nov to 30 nov"},
        {"mon, tue in jan; 1 may", "mon in 1 jan to 31 jan | tue in 1 jan to 31 jan | 1 may"},
        {"jan sat/sun", "sat in 1 jan to 31 jan | sun in 1 jan to 31 jan"},
        {"mon in jan and mar 2027", "mon in 2027-01-01 to 2027-01-31 | "
                                    "mon in 2027-03-01 to 2027-03-31"},
        {"mon in nov-mar, 20 dec-6 jan", "mon in 1 nov to 31 mar | 20 dec to 6 jan"},
        {"weekdays except wed", "mon-tue | thu-fri"},
        {"25 dec ; Christmas Day", "25 dec"},
        {"4 jul ; 4th of July", "4 jul"},
        {"2027-11-25 ; Thursday", "2027-11-25"},
        {"mon ; may change", "mon"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        g_autofree char *rules = read_line("closed", lists[i][0]);
        g_autoptr(GString) days = g_string_new(rules);
        g_string_replace(days, " = closed", "", 0);
        assert_string_equal(days->str, lists[i][1]);
    }
}

static void doubtful_lines_are_refused_with_the_cause(void **state G_GNUC_UNUSED)
{
    static const char *const lines[][3] = {
        {"mon", "9-5", "morning or evening"},
        {"mon", "1-5", "morning or evening"},
        {"mon", "9-10pm", "morning or evening"},
        {"mon", "10-17 ; closed 12-13", "would be lost"},
        {"closed", "25 dec ; Epiphany, 6 jan", "would be lost"},
        {"closed", "fourth Thursday, November", "could belong to the date"},
        {"closed", "fourth thu of nov and fri", "two ways"},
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
        {"closed", "Friday, November 25, 2027", "contradicts its date"},
        {"closed", "Fri 2027-11-25", "contradicts its date"},
        {"closed", "Mon 6 - Thu 10 Sep 2027", "contradicts its date"},
        {"closed", "Fri-Sat 3-4 July 2027", "contradicts its date"},
        {"closed", "Mon 24 Dec - Mon 26 Dec", "in no year"},
        {"closed", "Mon 6 Sep - 15 Oct", "could start on that weekday"},
        {"closed", "Thu, Fri 25, 26 Nov", "its own weekday"},
        {"closed", "fifth mon of feb 2027", "none of the dates"},
        {"closed", "every second tue", "weeks or months"},
        {"closed", "first sat and sun", "two ways"},
        {"closed", "nov 4th thu", "week of the month"},
        {"closed", "mon in jan, feb", "may or may not"},
        {"closed", "25-Dec-27", "four digits"},
        {"closed", "from 1 nov", "without an end"},
        {"closed", "from Mon 1 Nov 2027", "without an end"},
        {"closed", "until 1 nov", "not a day"},
        {"closed", "mon 12-13", "time of day"},
        {"closed", "24 dec 1400", "before 2000"},
        {"closed", "24 dec afternoon", "\"afternoon\" is not a day"},
        {"closed", "mon except in jul", "line of its own"},
        {"closed", "Good Friday", "write its date"},
        {"closed", "25 dec ; 1 jan", "would be lost"},
        {"closed", "25 dec ; Christmas ; 1 jan, too", "would be lost"},
        {"closed", "mon ; tue", "would be lost"},
        {"holidays", "10-14", "time of day"},
        {"summer", "10-19", "no fixed dates"},
        {"Thu, 25 Nov", "10-14", "could belong to the date"},
        {"sat-sun, jul-aug", "10-19", "could belong to the date"},
        {"mon", "10-17 in july", "days before the = sign"},
        {"mon", "10-17 ; 9-17", "would be lost"},
        {"mon", "10-12 ; 2-5", "would be lost"},
        {"mon", "10-12 ; afternoon 14-18", "would be lost"},
        {"mon", "10-17 ; sat 10-14", "would be lost"},
        {"daily", "10-17 ; closed Mondays", "would be lost"},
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
        cmocka_unit_test(lists_keep_together_what_belongs_together),
        cmocka_unit_test(doubtful_lines_are_refused_with_the_cause),
        cmocka_unit_test(the_list_of_rules_has_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
