/* Usage: fake_device NAME CODE...
 * Plugs in an input device with those codes, such as REL_DIAL or ABS_X, until standard input ends.
 * Each line of that is one report: "ABS_X 100 BTN_TOUCH 1". Absolute axes run from 0 to 1000. */
#include <libevdev/libevdev-uinput.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(int holds, const char *what)
{
    if (holds)
        return;
    fprintf(stderr, "fake_device: failed at %s\n", what);
    exit(EXIT_FAILURE);
}

static void enable(struct libevdev *device, const char *name)
{
    const int property = libevdev_property_from_name(name);
    if (property >= 0) {
        libevdev_enable_property(device, (unsigned)property);
        return;
    }
    const int type = libevdev_event_type_from_code_name(name);
    const int code = libevdev_event_code_from_code_name(name);
    const struct input_absinfo range = {.maximum = code == ABS_MT_SLOT ? 9 : 1000};
    require(type >= 0 && libevdev_enable_event_code(device, (unsigned)type, (unsigned)code,
                                                    type == EV_ABS ? &range : NULL) == 0,
            name);
}

static void report(const struct libevdev_uinput *plugged, char *line)
{
    for (const char *name = strtok(line, " \n"); name; name = strtok(NULL, " \n")) {
        const char *value = strtok(NULL, " \n");
        require(value && libevdev_uinput_write_event(
                             plugged, (unsigned)libevdev_event_type_from_code_name(name),
                             (unsigned)libevdev_event_code_from_code_name(name),
                             (int)strtol(value, NULL, 10)) == 0,
                name);
    }
    libevdev_uinput_write_event(plugged, EV_SYN, SYN_REPORT, 0);
}

int main(int argc, char **argv)
{
    require(argc > 2, "the arguments");
    struct libevdev *device = libevdev_new();
    libevdev_set_name(device, argv[1]);
    libevdev_set_id_bustype(device, BUS_USB);
    for (int i = 2; i < argc; i++)
        enable(device, argv[i]);
    struct libevdev_uinput *plugged;
    require(libevdev_uinput_create_from_device(device, LIBEVDEV_UINPUT_OPEN_MANAGED, &plugged) == 0,
            "/dev/uinput");
    for (char line[256]; fgets(line, sizeof line, stdin);)
        report(plugged, line);
    libevdev_uinput_destroy(plugged);
    libevdev_free(device);
    return EXIT_SUCCESS;
}
