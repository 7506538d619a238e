/* The GPIO encoder's decoding, on clean, bouncy and very fast traces. */
#include <glib.h>

#include "app/kiosk/platform/contacts.h"
#include "tests/support/test.h"

struct encoder {
    struct contacts contacts;
    bool high[CONTACT_COUNT];
    time_us now;
    int forward, backward, presses;
};

static void count(void *context, const struct input *input)
{
    struct encoder *encoder = context;
    encoder->presses += input->kind == INPUT_PRESS;
    encoder->forward += input->kind == INPUT_TURN && input->steps > 0;
    encoder->backward += input->kind == INPUT_TURN && input->steps < 0;
}

static void start(struct encoder *encoder, bool half_step)
{
    *encoder = (struct encoder){.high = {true, true, true}};
    contacts_init(&encoder->contacts, encoder->high, half_step);
}

/* The contact changes, then bounces back and forth, with `gap` before each edge. */
static void flip(struct encoder *encoder, enum contact contact, int bounces, time_us gap)
{
    for (int i = 0; i <= 2 * bounces; i++) {
        encoder->high[contact] = !encoder->high[contact];
        encoder->now += gap;
        contacts_edge(&encoder->contacts,
                      &(struct contact_edge){encoder->now, contact, encoder->high[contact]},
                      &(struct input_sink){count, encoder});
    }
}

static void rest(struct encoder *encoder, time_us time)
{
    encoder->now += time;
    contacts_settle(&encoder->contacts, encoder->now, &(struct input_sink){count, encoder});
}

static void each_detent_is_one_step_however_it_bounces(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int edges = 2; edges <= 4; edges += 2) {
        struct encoder encoder;
        start(&encoder, edges == 2);
        int clockwise = 0;
        for (int detent = 1; detent <= 5000; detent++) {
            const bool forward = g_rand_int_range(random, 0, 3) > 0;
            for (int edge = 0; edge < edges; edge++)
                flip(&encoder, (edge % 2 == 0) == forward ? CONTACT_A : CONTACT_B,
                     g_rand_int_range(random, 0, 5), g_rand_int_range(random, 1, 500));
            clockwise += forward;
            assert_int_equal(encoder.forward, clockwise);
            assert_int_equal(encoder.backward, detent - clockwise);
        }
    }
}

static void chatter_and_a_turn_half_made_are_nothing(void **state)
{
    (void)state;
    struct encoder encoder;
    start(&encoder, false);
    static const enum contact trace[] = {CONTACT_A, CONTACT_A, CONTACT_B, CONTACT_B, CONTACT_A,
                                         CONTACT_B, CONTACT_A, CONTACT_A, CONTACT_B, CONTACT_A};
    for (size_t i = 0; i < G_N_ELEMENTS(trace); i++)
        flip(&encoder, trace[i], 50, SECONDS(1));
    assert_int_equal(encoder.forward + encoder.backward, 0);
}

static void pins_that_rise_late_do_not_shift_the_detents(void **state)
{
    (void)state;
    for (int low = 1; low <= 2; low++) {
        struct encoder encoder = {.high = {false, low == 1, true}};
        contacts_init(&encoder.contacts, encoder.high, false);
        for (int i = 0; i < low; i++)
            flip(&encoder, i ? CONTACT_B : CONTACT_A, 0, 100);
        for (int edge = 0; edge < 24; edge++) /* one detent on, one back, and so on */
            flip(&encoder, (edge + edge / 4) % 2 ? CONTACT_B : CONTACT_A, 1, 100);
        assert_int_equal(encoder.forward, 3);
        assert_int_equal(encoder.backward, 3);
    }
}

static void a_bouncy_press_counts_once_and_a_spike_never(void **state)
{
    (void)state;
    struct encoder encoder;
    start(&encoder, false);
    rest(&encoder, SECONDS(1));
    flip(&encoder, CONTACT_BUTTON, 0, 1);
    flip(&encoder, CONTACT_BUTTON, 0, BUTTON_SETTLE - 1);
    rest(&encoder, SECONDS(1));
    assert_int_equal(encoder.presses, 0);
    for (int press = 1; press <= 3; press++) {
        flip(&encoder, CONTACT_BUTTON, 6, 900);
        encoder.now += SECONDS(0.08); /* with no poll meanwhile */
        flip(&encoder, CONTACT_BUTTON, 6, 900);
        rest(&encoder, SECONDS(0.08));
        assert_int_equal(encoder.presses, press);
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
