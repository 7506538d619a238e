/* What proofs, benchmarks and tests may ask of a renderer. */
#pragma once

#include "app/visitor/ui/renderer.h"
#include "app/visitor/ui/text_report.h"
#include "gpu/draw.h"

/* The listener hears of each piece of text in each frame. NULL ends that. */
void renderer_listen(struct renderer *renderer, text_listener *listener, void *context);
struct gpu_draw_cost renderer_cost(const struct renderer *renderer);
