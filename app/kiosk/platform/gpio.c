#include "app/kiosk/platform/gpio.h"

#include <errno.h>
#include <glib.h>
#include <glob.h>

#include "app/base/log.h"
#include "app/kiosk/platform/gpio_lines.h"

#define RETRY SECONDS(2)

struct gpio_knob {
    char *wanted;
    unsigned pins[CONTACT_COUNT];
    bool half_step;
    time_us next_try;
    int last_error;
    struct gpiod_chip *chip;
    struct gpio_lines *lines;
    struct contacts contacts;
};

struct gpio_knob *gpio_knob_create(const char *chip, const unsigned pins[CONTACT_COUNT],
                                   bool half_step)
{
    struct gpio_knob *knob = g_new0(struct gpio_knob, 1);
    /* The header's chip is pinctrl-bcm2711 on a Pi 4 and pinctrl-rp1 on a Pi 5. Its number varies.
     */
    knob->wanted = g_strdup(*chip ? chip : "pinctrl-");
    memcpy(knob->pins, pins, sizeof knob->pins);
    knob->half_step = half_step;
    return knob;
}

static void release(struct gpio_knob *knob)
{
    g_clear_pointer(&knob->lines, gpio_lines_release);
    g_clear_pointer(&knob->chip, gpiod_chip_close);
}

void gpio_knob_destroy(struct gpio_knob *knob)
{
    if (!knob)
        return;
    release(knob);
    g_free(knob->wanted);
    g_free(knob);
}

static struct gpiod_chip *find_chip(const char *wanted)
{
    glob_t paths = {0};
    struct gpiod_chip *chip = NULL;
    int error = ENODEV;
    glob("/dev/gpiochip*", 0, NULL, &paths);
    for (size_t i = 0; i < paths.gl_pathc && !chip; i++) {
        chip = gpiod_chip_open(paths.gl_pathv[i]);
        if (!chip)
            error = errno;
        else if (!g_str_has_suffix(paths.gl_pathv[i], wanted) && !gpio_chip_has_label(chip, wanted))
            g_clear_pointer(&chip, gpiod_chip_close);
    }
    globfree(&paths);
    errno = error;
    return chip;
}

static void give_up_for_now(struct gpio_knob *knob, time_us now)
{
    const int error = errno;
    if (error != knob->last_error)
        log_warning("cannot read the encoder on pins %u, %u and %u of GPIO chip %s: %s",
                    knob->pins[CONTACT_A], knob->pins[CONTACT_B], knob->pins[CONTACT_BUTTON],
                    knob->wanted, g_strerror(error));
    knob->last_error = error;
    knob->next_try = now + RETRY;
    release(knob);
}

static void try_to_open(struct gpio_knob *knob, time_us now)
{
    bool high[CONTACT_COUNT];
    knob->chip = find_chip(knob->wanted);
    knob->lines = knob->chip ? gpio_lines_request(knob->chip, knob->pins, high) : NULL;
    if (!knob->lines) {
        give_up_for_now(knob, now);
        return;
    }
    contacts_init(&knob->contacts, high, knob->half_step);
    knob->last_error = 0;
    log_info("input: " CONTACTS_DEVICE);
}

void gpio_knob_poll(struct gpio_knob *knob, time_us now, const struct input_sink *sink)
{
    if (!knob->lines && now >= knob->next_try)
        try_to_open(knob, now);
    if (!knob->lines)
        return;
    struct contact_edge edges[GPIO_MAX_EDGES];
    const int count = gpio_lines_read(knob->lines, edges);
    if (count < 0 && errno != EINTR)
        give_up_for_now(knob, now);
    for (int i = 0; i < count; i++)
        contacts_edge(&knob->contacts, &edges[i], sink);
    contacts_settle(&knob->contacts, now, sink);
}

bool gpio_knob_is_open(const struct gpio_knob *knob)
{
    return knob->lines != NULL;
}
