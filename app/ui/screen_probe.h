/* What proofs, benchmarks and tests may ask of a screen. */
#pragma once

#include "app/ui/screen.h"
#include "app/ui/text_report.h"
#include "gpu/draw.h"

/* The listener hears of each piece of text in each frame. NULL ends that. */
void screen_listen(struct screen *screen, text_listener *listener, void *context);
/* False if a translation or the logo was missing or faulty, which has been logged. */
bool screen_files_are_sound(const struct screen *screen);
struct gpu_draw_cost screen_cost(const struct screen *screen);
