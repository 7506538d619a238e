/* Keeps the frame loop supplied with a display, through unplugging, closing time and faults. */
#pragma once

#include "app/kiosk/display.h"
#include "app/kiosk/recovery.h"
#include "app/loop/loop.h"

enum frame_result {
    FRAME_SHOWN,   /* and the engine's step counter advanced, with sane values */
    FRAME_WAITING, /* on purpose: closed, hidden, or with no screen */
    FRAME_IDLE,    /* nothing was proven */
    FRAME_FAULT,   /* the display is closed, and the next frame tries a remedy */
    FRAME_FATAL,   /* the process should exit */
};

struct presenter {
    struct loop *loop;               /* borrowed */
    const struct settings *settings; /* borrowed */
    struct display *display;         /* or NULL */
    enum display_outcome outcome;    /* of the last attempt to open one */
    bool dark;
    VkExtent2D picture;
    time_us next_look;
    struct recovery recovery;
    unsigned uncounted_faults; /* those that the loop knows nothing of; the owner takes them */
};

void presenter_init(struct presenter *presenter, struct loop *loop, const struct settings *settings,
                    unsigned failed_processes, time_us now);
/* The next frame opens the display again. */
void presenter_close(struct presenter *presenter);

/* Runs one frame of the loop, with a picture if there is anywhere to show it. */
enum frame_result presenter_frame(struct presenter *presenter, time_us now);
