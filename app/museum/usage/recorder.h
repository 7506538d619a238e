/* The thread that writes the usage store and reads the list of losses, so that no frame waits for
 * the disk. */
#pragma once

#include "app/museum/usage/control_usage.h"
#include "app/museum/usage/counts.h"
#include "app/museum/usage/losses.h"

struct recorder;

/* As of the last write. */
struct recorder_state {
    struct control_usage control_usage;
    char problem[256]; /* empty if all is on the disk */
    struct loss_list losses;
};

struct recorder *recorder_create(const char *store_path);
/* Waits for what was submitted. Accepts NULL. */
void recorder_destroy(struct recorder *recorder);

/* Takes the array over and returns at once. Counts that cannot be written are tried again with the
 * next. With NULL the store is left alone, and only the losses are read anew. */
void recorder_submit(struct recorder *recorder, GArray *counts);
/* Strikes these from the losses. */
void recorder_forget_losses(struct recorder *recorder, const struct loss_list *seen);
/* False if something submitted is still being written after `timeout`. */
bool recorder_wait(struct recorder *recorder, time_us timeout);
struct recorder_state recorder_state(struct recorder *recorder);
