/* The exhibit in real time: the frame loop with a display, devices, the set-up and the watchdog. */
#pragma once

#include "app/loop/loop.h"
#include "app/loop/recovery.h"
#include "app/settings/settings.h"

struct kiosk;

enum kiosk_status { KIOSK_RUNNING, KIOSK_QUIT, KIOSK_FAILED };

/* `source` must outlive the kiosk. NULL, with the cause logged, only for a bad --set. */
struct kiosk *kiosk_create(const struct settings_source *source);
void kiosk_destroy(struct kiosk *kiosk);

/* Reads the input, shows one frame, and sleeps if that was quick. */
enum kiosk_status kiosk_step(struct kiosk *kiosk);

/* Reads the settings again. If anything in them is wrong, those in use stay. */
void kiosk_reload(struct kiosk *kiosk);

struct loop_state kiosk_state(const struct kiosk *kiosk);
const struct recovery *kiosk_recovery(const struct kiosk *kiosk);
