/* A virtual year of the exhibit's logic, with its opening hours and random visitors. The atoms are
 * made up: they follow the target temperature and freeze below the focus. */
#include <malloc.h>
#include <math.h>

#include "app/museum/museum.h"
#include "app/visitor/exhibit/exhibit.h"
#include "app/visitor/input/translator.h"
#include "tests/support/test.h"

#define DAY SECONDS(86400)
enum { DAYS = 365, FINGERS = 12 };

struct tally {
    unsigned visits, sessions;
    time_us closed;
    uint32_t toured; /* a bit for each scene that played by itself */
    unsigned melts;  /* likewise */
};

static struct {
    struct settings settings;
    struct exhibit *exhibit;
    struct museum *museum;
    struct translator controls;
    struct sample sample;
    struct view view;
    GRand *random;
    time_us now;
    struct tally today;
} year;

static void move_atoms(double seconds)
{
    struct stats *stats = &year.sample.stats;
    const struct drive drive = exhibit_drive(year.exhibit, seconds);
    const struct scene_settings *scene = &year.settings.scene[year.view.scene];
    assert_between(drive.temperature, 0.001, MAX_TEMPERATURE);
    assert_in_range(drive.finger_count, 0, MAX_FINGERS);
    const bool was_solid = stats->heat < scene->focus_temperature;
    stats->heat += (drive.temperature - stats->heat) * MIN(seconds, 1);
    const bool solid = stats->heat < scene->focus_temperature;
    stats->temperature = stats->heat;
    stats->ordered_fraction = stats->crystalline_fraction = solid ? 0.8 : 0.05;
    stats->bonds = solid ? 5.8 : 4;
    year.today.melts += was_solid && !solid && year.view.mode == MODE_ATTRACT;
}

static void frame(time_us length)
{
    year.now += length;
    move_atoms(time_seconds(length));
    exhibit_tick(year.exhibit, year.now, &year.sample);
    exhibit_view(year.exhibit, &year.view);
    const struct view *view = &year.view;
    assert_between(view->target_level, 0, 1);
    assert_between(view->fade, 0, 1);
    assert_true(isfinite(view->temperature) && view->mode != MODE_SETUP);

    for (struct session session; exhibit_take_session(year.exhibit, &session);) {
        assert_in_range(session.length, 0, SECONDS(3600));
        museum_count_session(year.museum, &session);
        year.today.sessions++;
    }
    const struct health_vitals vitals = {mode_names[view->mode], scene_names[view->scene], "cpu",
                                         .asleep = view->mode == MODE_CLOSED};
    museum_tick(year.museum, year.now, &vitals);
    exhibit_set_open(year.exhibit, museum_is_open(year.museum));
    year.today.closed += view->mode == MODE_CLOSED ? length : 0;
    year.today.toured |= (uint32_t)(view->mode == MODE_ATTRACT) << view->scene;
}

static void send(struct input input)
{
    struct event event = {.time = year.now};
    if (translator_translate(&year.controls, &year.settings, &input, &event))
        exhibit_handle(year.exhibit, &event);
}

/* Anything in any order, so fingers are often left down, as by dirt. */
static void visit(void)
{
    GRand *random = year.random;
    send((struct input){.kind = INPUT_TURN, .steps = 3});
    for (int frames = g_rand_int_range(random, 10, 1500); frames > 0; frames--) {
        if (g_rand_int_range(random, 0, 4) == 0)
            send((struct input){.kind = (enum input_kind)g_rand_int_range(random, 0, INPUT_QUIT),
                                .steps = g_rand_double_range(random, -5, 5),
                                .axis = g_rand_int_range(random, 1, 12),
                                .finger = g_rand_int_range(random, 0, FINGERS),
                                .x = g_rand_double(random),
                                .y = g_rand_double(random),
                                .key =
                                    (enum input_key)g_rand_int_range(random, 0, INPUT_KEY_SETUP)});
        frame(g_rand_int_range(random, SECONDS(0.01), SECONDS(0.15)));
    }
    year.today.visits++;
}

static void idle_until(time_us end)
{
    const struct settings *settings = &year.settings;
    const time_us let_go =
        year.now + SECONDS(settings->attract_idle_seconds + settings->touch_stuck_seconds + 1);
    while (year.now < end) {
        frame(year.view.mode == MODE_CLOSED ? SECONDS(10) : SECONDS(0.25));
        assert_true(year.now < let_go || year.view.mode != MODE_VISITOR);
    }
}

/* Open from 9 to 17. The year starts at midnight. */
static void live_a_day(void)
{
    const time_us midnight = year.now / DAY * DAY;
    year.today = (struct tally){0};
    idle_until(midnight + SECONDS(9.5 * 3600));
    while (year.now < midnight + SECONDS(16.5 * 3600)) {
        visit();
        idle_until(year.now + SECONDS(g_rand_double_range(year.random, 0, 600)));
    }
    idle_until(midnight + DAY);
    assert_in_range(year.today.sessions, year.today.visits / 2, year.today.visits);
    assert_near(time_seconds(year.today.closed) / 3600, 16, 0.05);
    assert_int_equal(__builtin_popcount(year.today.toured), scene_list_usual().count);
    assert_in_range(year.today.melts, 20, 5000);
}

static void the_last_day_is_like_the_first(G_GNUC_UNUSED void **state)
{
    static char *hours[] = {"hours.time_zone=UTC", "hours.mon-sun=9:00-17:00", NULL};
    struct settings_report report;
    assert_true(
        settings_load(&(struct settings_source){.overrides = hours}, &year.settings, &report));
    year.random = g_rand_new_with_seed(1);
    year.sample = (struct sample){
        .stats.sane = true, .grains = {.count = 20, .biggest = 0.2}, .pace_ratio = 1};
    year.exhibit = exhibit_create(&year.settings, 1920, 1080, 1, 0);
    year.museum = museum_create_virtual(&year.settings, &report, NULL, 0);
    assert_true(museum_set_clock(year.museum, 0, "2030-01-01T00:00"));

    size_t after_a_week = 0;
    unsigned sessions = 0;
    for (int day = 1; day <= DAYS; day++) {
        live_a_day();
        sessions += year.today.sessions;
        if (day == 7)
            after_a_week = mallinfo2().uordblks;
    }
    const double growth = (double)mallinfo2().uordblks - (double)after_a_week;
    print_message("%d days, %u sessions; the heap grew by %.0f bytes\n", DAYS, sessions, growth);
    assert_between(growth, -INFINITY, 65536);
    museum_destroy(year.museum);
    exhibit_destroy(year.exhibit);
    g_rand_free(year.random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_last_day_is_like_the_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
