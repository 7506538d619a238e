/* Made-up museums write their hours in many ways. What Quench reads must agree with a calendar that
 * is painted here, day by day, with none of Quench's code. */
#include "app/museum/hours/opening.h"
#include "app/settings/settings.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

enum { FIRST_YEAR = 2027, DAYS = 365 + 366 + 365, MUSEUMS = 100 };

/* Closed if both are 0. */
struct times {
    int opens, closes;
};

struct day {
    int year, month, day, weekday; /* Monday is 0 */
    bool last_week;
    struct times times;
    bool special; /* it has a line that is narrower than a season */
};

static struct day days[DAYS];
static GRand *chance;
static GPtrArray *lines;
static GStringChunk *texts;

static int between(int low, int high)
{
    return g_rand_int_range(chance, low, high + 1);
}

G_GNUC_PRINTF(1, 2) static const char *text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *made = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert(texts, made);
}

static const char *pick(const char *const *choices)
{
    return choices[between(0, (int)g_strv_length((char **)choices) - 1)];
}
#define PICK(...) pick((const char *[]){__VA_ARGS__, NULL})

static void blank_calendar(void)
{
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    int count = 0;
    for (int year = FIRST_YEAR; count < DAYS; year++)
        for (int month = 1; month <= 12; month++) {
            const int length = lengths[month - 1] + (month == 2 && year % 4 == 0);
            for (int day = 1; day <= length; day++, count++) /* 2027 starts on a Friday */
                days[count] = (struct day){.year = year,
                                           .month = month,
                                           .day = day,
                                           .weekday = (count + 4) % 7,
                                           .last_week = day > length - 7};
        }
}

static const char *full_weekday(int weekday)
{
    return (const char *[]){"Monday", "Tuesday",  "Wednesday", "Thursday",
                            "Friday", "Saturday", "Sunday"}[weekday % 7];
}

static const char *spell_name(const char *name)
{
    return PICK(name, text("%.3s", name), text("%.3s.", name));
}

static const char *spell_month(int month)
{
    return spell_name((const char *[]){"January", "February", "March", "April", "May", "June",
                                       "July", "August", "September", "October", "November",
                                       "December"}[month - 1]);
}

static const char *spell_range(const char *from, const char *to)
{
    return text("%s%s%s", from, PICK("-", " - ", "–", " to ", " through ", " until "), to);
}

static const char *spell_weekdays(int first, int count)
{
    if (count == 1)
        return PICK(text("%ss", full_weekday(first)), text("every %s", full_weekday(first)));
    const char *from = spell_name(full_weekday(first));
    const char *to = spell_name(full_weekday(first + count - 1));
    if (count == 7)
        return PICK("daily", "every day", spell_range(from, to));
    if (count == 6 && between(0, 1))
        return text("daily except %s", spell_name(full_weekday(first + 6)));
    return spell_range(from, to);
}

static const char *spell_yearly(const struct day *day)
{
    const char *month = spell_month(day->month);
    return PICK(text("%d %s", day->day, month), text("%s %d", month, day->day),
                text("%dth of %s", day->day, month), text("%d.%d.", day->day, day->month));
}

static const char *spell_dated(const struct day *day)
{
    const char *month = spell_month(day->month);
    return PICK(text("%d-%02d-%02d", day->year, day->month, day->day),
                text("%d.%d.%d", day->day, day->month, day->year),
                text("%d %s %d", day->day, month, day->year),
                text("%s %d, %d", month, day->day, day->year));
}

static const char *spell_with_weekday(const struct day *day)
{
    return text("%s%s%s", spell_name(full_weekday(day->weekday)), PICK(" ", ", "),
                spell_dated(day));
}

static const char *spell_week(int week, int weekday)
{
    static const char *const weeks[][2] = {
        {"last", "Last"}, {"first", "1st"}, {"second", "2nd"}, {"third", "3rd"}, {"fourth", "4th"}};
    return text("%s %s", weeks[week][between(0, 1)], spell_name(full_weekday(weekday)));
}

static const char *spell_time(int minutes)
{
    const int hour = minutes / 60, minute = minutes % 60;
    return PICK(text("%02d:%02d", hour, minute), text("%02d.%02d", hour, minute),
                text("%02dh%02d", hour, minute), text("%02d%02d", hour, minute),
                text("%d:%02d%s", (hour + 11) % 12 + 1, minute,
                     hour < 12 ? PICK("am", " a.m.") : PICK("pm", " PM")));
}

static const char *spell_span(int opens, int closes)
{
    return spell_range(spell_time(opens), spell_time(closes));
}

/* Open times are sometimes written as two spans that meet at one o'clock. */
static const char *spell_times(struct times times)
{
    if (!times.closes)
        return PICK("closed", "Closed");
    return PICK(spell_span(times.opens, times.closes),
                text("%s%s%s", spell_span(times.opens, 13 * 60),
                     PICK(", ", " and ", "; ", " ; ", " / ", " & "),
                     spell_span(13 * 60, times.closes)));
}

static struct times write_line(const char *which, bool open)
{
    const struct times times = {open ? 30 * between(16, 23) : 0, open ? 30 * between(28, 44) : 0};
    const char *line = !open && between(0, 1)
                           ? text("closed = %s", which)
                           : text("%s%s%s", which, PICK(" = ", "=", ": "), spell_times(times));
    g_autofree char *upper = g_utf8_strup(line, -1);
    g_ptr_array_insert(lines, between(0, (int)lines->len),
                       (char *)text("%s%s%s", PICK("", "  ", "\t"), PICK(line, line, upper),
                                    PICK("", "", " ; agreed with the board", " # was 9-17")));
    return times;
}

static void paint(struct day *day, struct times times, bool special)
{
    day->times = times;
    day->special = special;
}

static bool in_run(int weekday, int first, int count)
{
    return (weekday - first + 7) % 7 < count;
}

static bool in_week(const struct day *day, int week, int weekday)
{
    return day->weekday == weekday && (week ? (day->day - 1) / 7 + 1 == week : day->last_week);
}

/* Returns the weekday that a line closes, or -1. */
static int make_week(void)
{
    const int rest = between(0, 6), late = (rest + between(1, 6)) % 7;
    const bool written = between(0, 1);
    const struct times usual =
        write_line(spell_weekdays(rest + 1, written ? between(6, 7) : 6), true);
    const struct times later = write_line(spell_name(full_weekday(late)), true);
    if (written)
        write_line(spell_name(full_weekday(rest)), false);
    for (struct day *day = days; day < days + DAYS; day++)
        if (day->weekday != rest)
            paint(day, day->weekday == late ? later : usual, false);
    return written ? rest : -1;
}

static void make_monthly(void)
{
    const int week = between(0, 4), weekday = between(0, 6);
    const struct times times = write_line(
        text("%s%s", spell_week(week, weekday), PICK("", " of the month")), between(0, 1));
    for (struct day *day = days; day < days + DAYS; day++)
        if (in_week(day, week, weekday))
            paint(day, times, true);
}

/* Every year's if `year` is 0. */
static void make_season(int year, int closed_weekday)
{
    const int from = between(1, year ? 9 : 12), months = between(2, 4);
    const int to = (from + months - 2) % 12 + 1;
    const int first = between(0, 6), count = between(0, 1) ? between(1, 7) : 0;
    const char *which =
        text("%s%s",
             spell_range(PICK(spell_month(from), text("1 %s", spell_month(from))), spell_month(to)),
             year ? text(" %d", year) : "");
    if (count) {
        const char *weekdays = spell_weekdays(first, count);
        which = strstr(weekdays, "except")
                    ? text("%s %s", which, weekdays)
                    : PICK(text("%s %s", which, weekdays), text("%s (%s)", which, weekdays),
                           text("%s %s%s", weekdays, PICK("", "in ", "from ", "during "), which));
    }
    const struct times times = write_line(which, true);
    for (struct day *day = days; day < days + DAYS; day++) {
        if ((day->month - from + 12) % 12 >= months || (year && day->year != year))
            continue;
        if (count ? in_run(day->weekday, first, count) && !day->special &&
                        (day->weekday != closed_weekday || count == 1)
                  : day->times.closes > 0)
            paint(day, times, false);
    }
}

static void make_yearly_closure(void)
{
    const struct day *first = &days[between(0, 364)], *last = first + between(1, 20);
    const int from = first->month * 100 + first->day, to = last->month * 100 + last->day;
    write_line(spell_range(spell_yearly(first), spell_yearly(last)), false);
    for (struct day *day = days; day < days + DAYS; day++) {
        const int date = day->month * 100 + day->day;
        if (from < to ? date >= from && date <= to : date >= from || date <= to)
            paint(day, (struct times){0}, true);
    }
}

static void make_yearly_dates(void)
{
    const int week = between(0, 4), weekday = between(0, 6), month = between(1, 12);
    const struct times moving = write_line(
        text("%s %s%s", spell_week(week, weekday), PICK("", "of ", "in "), spell_month(month)),
        between(0, 1));
    const struct day *date = &days[between(0, DAYS - 1)];
    const struct times fixed = write_line(spell_yearly(date), between(0, 1));
    for (struct day *day = days; day < days + DAYS; day++)
        if (day->month == date->month && day->day == date->day)
            paint(day, fixed, true);
        else if (day->month == month && in_week(day, week, weekday))
            paint(day, moving, true);
}

static void make_single_occasions(void)
{
    struct day *first = &days[between(0, DAYS - 20)], *last = first + between(1, 15);
    write_line(PICK(spell_range(spell_dated(first), spell_dated(last)),
                    spell_range(spell_with_weekday(first), spell_with_weekday(last))),
               false);
    for (struct day *day = first; day <= last; day++)
        paint(day, (struct times){0}, true);
    struct day *day = between(0, 1) ? first + 1 : &days[between(0, DAYS - 1)];
    paint(day,
          write_line(PICK(spell_dated(day), spell_with_weekday(day),
                          text("%s (%s)", spell_dated(day), full_weekday(day->weekday))),
                     between(0, 1)),
          true);
}

static char *make_museum(void)
{
    blank_calendar();
    const int closed_weekday = make_week(), season_year = between(0, 2) ? 0 : between(2027, 2029);
    make_monthly();
    if (!season_year)
        make_season(0, closed_weekday);
    make_yearly_closure();
    make_yearly_dates();
    if (season_year)
        make_season(season_year, closed_weekday);
    make_single_occasions();
    g_ptr_array_insert(lines, 0, "[hours]");
    g_ptr_array_add(lines, NULL);
    return g_strjoinv(PICK("\n", "\r\n"), (char **)lines->pdata);
}

static void compare(const struct hours *hours, const struct day *day, const char *file)
{
    const int date = day->year * 10000 + day->month * 100 + day->day;
    const int opens = day->times.opens, closes = day->times.closes;
    const int minutes[] = {13 * 60, opens - 1, opens, closes - 1, closes};
    for (size_t i = 0; i < (closes ? G_N_ELEMENTS(minutes) : 1); i++)
        if (opening_is_open(hours, (struct local_time){date, minutes[i]}) !=
            (minutes[i] >= opens && minutes[i] < closes))
            fail_msg("wrong at minute %d of %d:\n%s", minutes[i], date, file);
}

static void generated_hours_agree_with_a_painted_calendar(void **state)
{
    for (guint32 seed = 0; seed < MUSEUMS; seed++) {
        chance = g_rand_new_with_seed(seed);
        lines = g_ptr_array_new();
        texts = g_string_chunk_new(4096);
        g_autofree char *file = make_museum();
        static struct settings settings;
        struct settings_report report;
        settings_load(&(struct settings_source){.file = scratch_write(state, "quench.ini", file)},
                      &settings, &report);
        if (report.total > 0)
            fail_msg("refused:\n%s", file);
        for (const struct day *day = days; day < days + DAYS; day++)
            compare(&settings.hours, day, file);
        g_string_chunk_free(texts);
        g_ptr_array_unref(lines);
        g_rand_free(chance);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {scratch_test(generated_hours_agree_with_a_painted_calendar)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
