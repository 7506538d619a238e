#include "app/kiosk/inputs.h"

#include "app/kiosk/platform/devices.h"
#include "app/kiosk/platform/gpio.h"

#define REOPEN_EVERY SECONDS(1800)
#define RETRY_EVERY SECONDS(2)

void inputs_finish(struct inputs *inputs)
{
    g_clear_pointer(&inputs->devices, devices_close);
    g_clear_pointer(&inputs->gpio, gpio_knob_destroy);
}

void inputs_hold(struct inputs *inputs, bool hold, time_us now)
{
    if (!hold) {
        g_clear_pointer(&inputs->devices, devices_close);
        inputs->retry_at = 0;
    } else if (!inputs->devices && now >= inputs->retry_at) {
        inputs->devices = devices_open(&inputs->sink);
        inputs->retry_at = now + RETRY_EVERY;
        inputs->reopen_at = now + REOPEN_EVERY;
    }
}

void inputs_apply_settings(struct inputs *inputs, const struct settings *settings)
{
    const unsigned pins[CONTACT_COUNT] = {(unsigned)settings->gpio_pin_a,
                                          (unsigned)settings->gpio_pin_b,
                                          (unsigned)settings->gpio_pin_button};
    g_clear_pointer(&inputs->gpio, gpio_knob_destroy);
    if (settings->gpio_encoder)
        inputs->gpio = gpio_knob_create(settings->gpio_chip, pins, settings->gpio_half_step);
}

void inputs_poll(struct inputs *inputs, time_us now, bool in_use)
{
    if (inputs->gpio)
        gpio_knob_poll(inputs->gpio, now, &inputs->sink);
    if (!inputs->devices)
        return;
    if (!in_use && now >= inputs->reopen_at) {
        devices_reopen(inputs->devices);
        inputs->reopen_at = now + REOPEN_EVERY;
    }
    devices_poll(inputs->devices);
}

static void list(struct health_devices *health, const struct device_role *role)
{
    if (health->input_count == HEALTH_MAX_INPUTS)
        return;
    struct health_input *input = &health->inputs[health->input_count++];
    *input = (struct health_input){.knob = role->knob, .touch = role->touch};
    g_strlcpy(input->name, role->name, sizeof input->name);
}

void inputs_describe(const struct inputs *inputs, struct health_devices *health)
{
    health->input_count = 0;
    if (inputs->gpio && gpio_knob_is_open(inputs->gpio))
        list(health, &(struct device_role){CONTACTS_DEVICE, .knob = true});
    for (size_t i = 0; inputs->devices && devices_role(inputs->devices, i); i++)
        list(health, devices_role(inputs->devices, i));
}
