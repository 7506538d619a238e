#include "tests/support/rig.h"

#include "tests/support/test.h"

enum { WIDTH = 1920, HEIGHT = 1080 };

struct rig *rig_create(void **state, ...)
{
    rig_teardown(state);
    struct rig *rig = *state = g_new0(struct rig, 1);
    settings_defaults(&rig->settings);
    va_list settings;
    va_start(settings, state);
    for (const char *setting; (setting = va_arg(settings, const char *));)
        assert_true(settings_set(&rig->settings, setting));
    va_end(settings);

    rig->exhibit = exhibit_create(&rig->settings, WIDTH, HEIGHT, 1, 0);
    rig->layout = layout_make(&rig->settings, WIDTH, HEIGHT, 0);
    rig->sample =
        (struct sample){.stats = {.sane = true, .heat = 0.3, .ordered_fraction = 0.8, .bonds = 5.8},
                        .grains = {.count = 20, .biggest = 0.2},
                        .pace_ratio = 1};
    rig_run(rig, 1);
    return rig;
}

int rig_teardown(void **state)
{
    struct rig *rig = g_steal_pointer(state);
    if (rig)
        exhibit_destroy(rig->exhibit);
    g_free(rig);
    return 0;
}

void rig_run(struct rig *rig, double seconds)
{
    const time_us end = rig->now + SECONDS(seconds);
    do {
        rig->now += SECONDS(0.02);
        exhibit_tick(rig->exhibit, rig->now, &rig->sample);
    } while (rig->now < end);
    exhibit_view(rig->exhibit, &rig->view);
}

void rig_send(struct rig *rig, struct event event)
{
    event.time = rig->now;
    exhibit_handle(rig->exhibit, &event);
    rig_run(rig, 0);
}

void rig_turn(struct rig *rig, int detents)
{
    rig_send(rig, (struct event){.kind = EVENT_KNOB, .detents = detents});
}

void rig_touch(struct rig *rig, enum event_kind kind, int finger, struct point place)
{
    rig_send(rig, (struct event){.kind = kind, .finger = finger, .x = place.x, .y = place.y});
}

void rig_tap(struct rig *rig, enum control control)
{
    rig_touch(rig, EVENT_TOUCH_DOWN, 99, layout_centre(&rig->layout, control));
    rig_touch(rig, EVENT_TOUCH_UP, 99, layout_centre(&rig->layout, control));
}

static void become(struct rig *rig, enum phase phase, double heat, double order)
{
    rig->sample.stats.heat = heat;
    rig->sample.stats.ordered_fraction = order;
    for (int frame = 0; frame < 500 && rig->view.phase != phase; frame++)
        rig_run(rig, 0);
    assert_int_equal(rig->view.phase, phase);
}

void rig_melt(struct rig *rig)
{
    become(rig, PHASE_LIQUID, 1.2, 0);
}

void rig_freeze(struct rig *rig)
{
    become(rig, PHASE_SOLID, 0.3, 0.8);
}

bool rig_counted(struct rig *rig)
{
    struct session session;
    return exhibit_take_session(rig->exhibit, &session);
}
