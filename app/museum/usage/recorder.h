/* The thread that writes the usage store. Counts that cannot be written are kept and tried again
 * with the next. A damaged store is set aside, and what can be read of it goes into a new one. */
#pragma once

#include "app/museum/usage/control_usage.h"
#include "app/museum/usage/counts.h"

struct recorder;

/* As of the last write. */
struct recorder_state {
    struct control_usage control_usage;
    char problem[256]; /* empty if all is on the disk */
};

struct recorder *recorder_create(const char *store_path);
/* Waits for what was submitted. Accepts NULL. */
void recorder_destroy(struct recorder *recorder);

/* Takes the array over and returns at once. */
void recorder_submit(struct recorder *recorder, GArray *counts);
/* False if something submitted is still being written after `timeout`. */
bool recorder_wait(struct recorder *recorder, time_us timeout);
struct recorder_state recorder_state(struct recorder *recorder);
