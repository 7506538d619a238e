/* The GPIO encoder's decoding, on clean, bouncy and very fast traces. */
#include <glib.h>

#include "app/kiosk/platform/contacts.h"
#include "tests/support/test.h"

struct bench {
    struct contacts contacts;
    bool high[CONTACT_COUNT];
    time_us now;
    int forward, backward, presses;
};

static void count(void *context, const struct input *input)
{
    struct bench *bench = context;
    bench->presses += input->kind == INPUT_PRESS;
    bench->forward += input->kind == INPUT_TURN && input->steps > 0;
    bench->backward += input->kind == INPUT_TURN && input->steps < 0;
}

static void start(struct bench *bench, bool half_step)
{
    *bench = (struct bench){.high = {true, true, true}};
    contacts_init(&bench->contacts, bench->high, half_step);
}

/* The contact changes, then bounces back and forth, with `gap` before each edge. */
static void flip(struct bench *bench, enum contact contact, int bounces, time_us gap)
{
    for (int i = 0; i <= 2 * bounces; i++) {
        bench->high[contact] = !bench->high[contact];
        bench->now += gap;
        contacts_edge(&bench->contacts,
                      &(struct contact_edge){bench->now, contact, bench->high[contact]},
                      &(struct input_sink){count, bench});
    }
}

static void rest(struct bench *bench, time_us time)
{
    bench->now += time;
    contacts_settle(&bench->contacts, bench->now, &(struct input_sink){count, bench});
}

static void each_detent_is_one_step_however_it_bounces(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int edges = 2; edges <= 4; edges += 2) {
        struct bench bench;
        start(&bench, edges == 2);
        int clockwise = 0;
        for (int detent = 1; detent <= 5000; detent++) {
            const bool forward = g_rand_int_range(random, 0, 3) > 0;
            for (int edge = 0; edge < edges; edge++)
                flip(&bench, (edge % 2 == 0) == forward ? CONTACT_A : CONTACT_B,
                     g_rand_int_range(random, 0, 5), g_rand_int_range(random, 1, 500));
            clockwise += forward;
            assert_int_equal(bench.forward, clockwise);
            assert_int_equal(bench.backward, detent - clockwise);
        }
    }
}

static void chatter_and_a_turn_half_made_are_nothing(void **state)
{
    (void)state;
    struct bench bench;
    start(&bench, false);
    static const enum contact trace[] = {CONTACT_A, CONTACT_A, CONTACT_B, CONTACT_B, CONTACT_A,
                                         CONTACT_B, CONTACT_A, CONTACT_A, CONTACT_B, CONTACT_A};
    for (size_t i = 0; i < G_N_ELEMENTS(trace); i++)
        flip(&bench, trace[i], 50, SECONDS(1));
    assert_int_equal(bench.forward + bench.backward, 0);
}

static void pins_that_rise_late_do_not_shift_the_detents(void **state)
{
    (void)state;
    for (int low = 1; low <= 2; low++) {
        struct bench bench = {.high = {false, low == 1, true}};
        contacts_init(&bench.contacts, bench.high, false);
        for (int i = 0; i < low; i++)
            flip(&bench, i ? CONTACT_B : CONTACT_A, 0, 100);
        for (int edge = 0; edge < 24; edge++) /* one detent on, one back, and so on */
            flip(&bench, (edge + edge / 4) % 2 ? CONTACT_B : CONTACT_A, 1, 100);
        assert_int_equal(bench.forward, 3);
        assert_int_equal(bench.backward, 3);
    }
}

static void a_bouncy_press_counts_once_and_a_spike_never(void **state)
{
    (void)state;
    struct bench bench;
    start(&bench, false);
    rest(&bench, SECONDS(1));
    flip(&bench, CONTACT_BUTTON, 0, 1);
    flip(&bench, CONTACT_BUTTON, 0, BUTTON_SETTLE - 1);
    rest(&bench, SECONDS(1));
    assert_int_equal(bench.presses, 0);
    for (int press = 1; press <= 3; press++) {
        flip(&bench, CONTACT_BUTTON, 6, 900);
        bench.now += SECONDS(0.08); /* with no poll meanwhile */
        flip(&bench, CONTACT_BUTTON, 6, 900);
        rest(&bench, SECONDS(0.08));
        assert_int_equal(bench.presses, press);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_detent_is_one_step_however_it_bounces),
        cmocka_unit_test(chatter_and_a_turn_half_made_are_nothing),
        cmocka_unit_test(pins_that_rise_late_do_not_shift_the_detents),
        cmocka_unit_test(a_bouncy_press_counts_once_and_a_spike_never),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
