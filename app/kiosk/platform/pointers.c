#include "app/kiosk/platform/pointers.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <libinput.h>
#include <linux/input.h>
#include <unistd.h>

#include "app/kiosk/platform/evdev.h"

#define WHEEL_UNITS_PER_STEP 120.0

struct pointer {
    struct libinput_device *device;
    const char *name;
    /* For a panel that poses as a mouse. */
    bool absolute, pressed;
    double x, y;
};

/* The grab keeps keys from the console, SysRq and logind, so no visitor can reach those. */
static int open_and_grab(const char *path, int flags, G_GNUC_UNUSED void *context)
{
    const int descriptor = open(path, flags | O_CLOEXEC);
    if (descriptor < 0)
        return -errno;
    ioctl(descriptor, EVIOCGRAB, 1);
    return descriptor;
}

static void close_device(int descriptor, G_GNUC_UNUSED void *context)
{
    close(descriptor);
}

struct libinput *pointers_create(void)
{
    static const struct libinput_interface interface = {open_and_grab, close_device};
    struct libinput *libinput = libinput_path_create_context(&interface, NULL);
    /* Quieten libinput, which would complain of every frame that takes longer than 20 ms. */
    if (libinput)
        libinput_log_set_handler(libinput, NULL);
    return libinput;
}

struct pointer *pointers_add(struct libinput *libinput, const char *path, const char *name)
{
    struct libinput_device *device = libinput_path_add_device(libinput, path);
    if (!device)
        return NULL;
    struct pointer *pointer = g_new0(struct pointer, 1);
    pointer->device = libinput_device_ref(device);
    pointer->name = name;
    libinput_device_set_user_data(device, pointer);
    /* On a spinner with no wheel, the middle button would turn motion into scrolling. */
    libinput_device_config_scroll_set_method(device, LIBINPUT_CONFIG_SCROLL_NO_SCROLL);
    return pointer;
}

static void send_mouse(const struct pointer *pointer, enum input_kind kind,
                       const struct input_sink *sink)
{
    input_send(sink, (struct input){kind, pointer->name, .finger = INPUT_MOUSE_FINGER,
                                    .x = pointer->x, .y = pointer->y});
}

void pointers_remove(struct libinput *libinput, struct pointer *pointer,
                     const struct input_sink *sink)
{
    if (pointer->pressed)
        send_mouse(pointer, INPUT_CANCEL, sink);
    pointer->pressed = false;
    libinput_path_remove_device(pointer->device);
    pointers_poll(libinput, sink); /* queued events still point to it */
    libinput_device_unref(pointer->device);
    g_free(pointer);
}

static void take_touch(const struct pointer *pointer, struct libinput_event *event,
                       enum input_kind kind, const struct input_sink *sink)
{
    struct libinput_event_touch *touch = libinput_event_get_touch_event(event);
    struct input input = {kind, pointer->name, .finger = libinput_event_touch_get_seat_slot(touch)};
    if (kind == INPUT_DOWN || kind == INPUT_MOVE) {
        input.x = libinput_event_touch_get_x_transformed(touch, 1);
        input.y = libinput_event_touch_get_y_transformed(touch, 1);
    }
    input_send(sink, input);
}

static void take_button(struct pointer *pointer, struct libinput_event_pointer *event,
                        const struct input_sink *sink)
{
    const unsigned code = libinput_event_pointer_get_button(event);
    const bool pressed =
        libinput_event_pointer_get_button_state(event) == LIBINPUT_BUTTON_STATE_PRESSED;
    if (!pointer->absolute) {
        if (pressed)
            evdev_press(code, pointer->name, sink);
    } else if (code == BTN_LEFT && pressed != pointer->pressed) {
        pointer->pressed = pressed;
        send_mouse(pointer, pressed ? INPUT_DOWN : INPUT_UP, sink);
    }
}

static double wheel_steps(struct libinput_event_pointer *event, enum libinput_pointer_axis axis)
{
    if (!libinput_event_pointer_has_axis(event, axis))
        return 0;
    return libinput_event_pointer_get_scroll_value_v120(event, axis) / WHEEL_UNITS_PER_STEP;
}

static void take_pointer(struct pointer *pointer, struct libinput_event *any,
                         const struct input_sink *sink)
{
    struct libinput_event_pointer *event = libinput_event_get_pointer_event(any);
    struct input turn = {INPUT_TURN, pointer->name, .steps = 0};
    switch (libinput_event_get_type(any)) {
    case LIBINPUT_EVENT_POINTER_MOTION: /* a spinner uses either axis */
        turn.steps = SPINNER_STEPS_PER_COUNT * (libinput_event_pointer_get_dx_unaccelerated(event) +
                                                libinput_event_pointer_get_dy_unaccelerated(event));
        input_send(sink, turn);
        break;
    case LIBINPUT_EVENT_POINTER_SCROLL_WHEEL: /* libinput counts down the page */
        turn.steps = wheel_steps(event, LIBINPUT_POINTER_AXIS_SCROLL_HORIZONTAL) -
                     wheel_steps(event, LIBINPUT_POINTER_AXIS_SCROLL_VERTICAL);
        input_send(sink, turn);
        break;
    case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
        pointer->absolute = true;
        pointer->x = libinput_event_pointer_get_absolute_x_transformed(event, 1);
        pointer->y = libinput_event_pointer_get_absolute_y_transformed(event, 1);
        if (pointer->pressed)
            send_mouse(pointer, INPUT_MOVE, sink);
        break;
    default:
        take_button(pointer, event, sink);
    }
}

static void take_event(struct libinput_event *event, const struct input_sink *sink)
{
    struct pointer *pointer = libinput_device_get_user_data(libinput_event_get_device(event));
    switch (libinput_event_get_type(event)) {
    case LIBINPUT_EVENT_TOUCH_DOWN:
        take_touch(pointer, event, INPUT_DOWN, sink);
        break;
    case LIBINPUT_EVENT_TOUCH_MOTION:
        take_touch(pointer, event, INPUT_MOVE, sink);
        break;
    case LIBINPUT_EVENT_TOUCH_UP:
        take_touch(pointer, event, INPUT_UP, sink);
        break;
    case LIBINPUT_EVENT_TOUCH_CANCEL:
        take_touch(pointer, event, INPUT_CANCEL, sink);
        break;
    case LIBINPUT_EVENT_POINTER_MOTION:
    case LIBINPUT_EVENT_POINTER_SCROLL_WHEEL:
    case LIBINPUT_EVENT_POINTER_MOTION_ABSOLUTE:
    case LIBINPUT_EVENT_POINTER_BUTTON:
        take_pointer(pointer, event, sink);
        break;
    case LIBINPUT_EVENT_KEYBOARD_KEY: {
        struct libinput_event_keyboard *key = libinput_event_get_keyboard_event(event);
        if (libinput_event_keyboard_get_key_state(key) == LIBINPUT_KEY_STATE_PRESSED)
            evdev_press(libinput_event_keyboard_get_key(key), pointer->name, sink);
        break;
    }
    default:
        break;
    }
}

void pointers_poll(struct libinput *libinput, const struct input_sink *sink)
{
    libinput_dispatch(libinput);
    for (struct libinput_event *event; (event = libinput_get_event(libinput));) {
        take_event(event, sink);
        libinput_event_destroy(event);
    }
}
