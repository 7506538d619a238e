/* Turns a view and the engine's sprites into a picture. The picture depends on nothing else, so
 * frames may be skipped. */
#pragma once

#include "app/physics/engine.h"
#include "app/visitor/exhibit/view.h"
#include "gpu/device.h"
#include "gpu/target.h"

struct renderer;

/* Copies the settings. NULL, with the cause logged, on failure. `gpu` must outlive the renderer. */
struct renderer *renderer_create(struct gpu *gpu, const struct settings *settings);
/* Accepts NULL. Waits for the last frame. */
void renderer_destroy(struct renderer *renderer);
/* New settings take effect in the next frame. */
void renderer_configure(struct renderer *renderer, const struct settings *settings);

/* The size of the picture that the visitor sees on a target: swapped by a quarter turn. */
VkExtent2D renderer_picture_size(const struct settings *settings, VkExtent2D target);

/* Call between engine_finish and engine_begin, before each renderer_draw. The engine may then begin
 * again at once. NULL shows no atoms. Call renderer_wait before destroying an engine that was taken
 * from, and take from another, or from NULL, before the next draw. */
bool renderer_take_atoms(struct renderer *renderer, struct engine *engine);

/* Waits for the frame before, submits this one and returns. It follows the target's size and
 * format, which must be 8-bit UNORM (the colours are written already encoded as sRGB). After any
 * call returns false the renderer can only be destroyed. */
bool renderer_draw(struct renderer *renderer, const struct view *view,
                   const struct gpu_target *target);
/* Waits for the last frame, as is needed before its target is destroyed. */
bool renderer_wait(struct renderer *renderer);
