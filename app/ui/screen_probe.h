/* What proofs, benchmarks and tests may ask of a screen. */
#pragma once

#include "app/ui/screen.h"
#include "app/ui/text_report.h"
#include "gpu/draw.h"

/* The listener hears of each piece of text in each frame. NULL ends that. */
void screen_listen(struct screen *screen, text_listener *listener, void *context);
struct gpu_draw_cost screen_cost(const struct screen *screen);
