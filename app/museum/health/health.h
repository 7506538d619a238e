/* The exhibit's health as one JSON record, and the record's forms as text. */
#pragma once

#include "app/museum/health/findings.h"

#define HEALTH_FILE_NAME "health.json"
#define METRICS_FILE_NAME "quench.prom"

/* The record that `quench status --json` prints, findings included. `now` is the system's
 * monotonic clock, which all processes share. */
json_t *health_record(const struct health *health, time_us now);

/* The record at `path`, with a finding if it is missing or the exhibit has stopped renewing it. */
json_t *health_read(const char *path, time_us now);

/* A record for people, and in Prometheus's text format. To be freed. */
char *health_text(const json_t *record);
char *health_metrics(const json_t *record);
