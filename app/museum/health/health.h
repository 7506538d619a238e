/* The exhibit's health as plain data, what is wrong with it, and its forms as text. */
#pragma once

#include <jansson.h>

#include "app/base/time.h"
#include "app/museum/hours/opening.h"
#include "app/museum/usage/control_usage.h"
#include "app/settings/settings.h"

#define HEALTH_FILE_NAME "health.json"
#define METRICS_FILE_NAME "quench.prom"

enum { HEALTH_MAX_INPUTS = 16 };

/* From the frame loop. The pointers are to strings that are never freed. */
struct health_vitals {
    const char *mode, *scene, *engine;
    char language[32], device[256];
    bool asleep; /* outside opening hours, and not woken */
    uint32_t atoms;
    double target_temperature, temperature;
    double pace; /* 1 is full */
    uint64_t steps;
    unsigned recoveries;
};

struct health_devices {
    char display[128]; /* such as "HDMI-A-1, 1920x1080, Vulkan"; empty for no screen */
    int input_count;
    struct health_input {
        char name[128];
        bool knob, touch; /* what it serves as */
    } inputs[HEALTH_MAX_INPUTS];
};

struct health {
    bool running;
    time_us uptime;
    struct health_vitals vitals;
    double frame_rate;    /* NAN until it is measured */
    double board_celsius; /* NAN without a sensor */
    bool devices_known;
    struct health_devices devices;
    struct settings_report settings;
    char title[sizeof((struct settings){0}).exhibit_title];
    char metrics_file[SETTING_PATH_SIZE]; /* empty for the usual place */
    struct local_time local_time;
    bool has_hours, clock_trusted, open;
    unsigned sessions;          /* since the start */
    unsigned recoveries;        /* since the start */
    unsigned recent_recoveries; /* in about the last hour */
    struct control_usage control_usage;
    char store_problem[256];
};

/* The record that `quench status --json` prints, findings included. `now` is the system's
 * monotonic clock, which all processes share. */
json_t *health_record(const struct health *health, time_us now);

/* The record at `path`, with a finding if it is missing or the exhibit has stopped renewing it. */
json_t *health_read(const char *path, time_us now);

/* In rising order. */
enum severity { SEVERITY_OK, SEVERITY_WARNING, SEVERITY_CRITICAL };
enum severity health_severity(const json_t *record);

/* A record for people, and in Prometheus's text format. To be freed. */
char *health_text(const json_t *record);
char *health_metrics(const json_t *record);
