/* Turns a view and the engine's sprites into a picture. The picture depends on nothing else, so
 * frames may be skipped. */
#pragma once

#include "app/exhibit/view.h"
#include "app/physics/engine.h"
#include "gpu/device.h"
#include "gpu/target.h"

struct screen;

/* Copies the settings. NULL, with the cause logged, on failure. `gpu` must outlive the screen. */
struct screen *screen_create(struct gpu *gpu, const struct settings *settings);
/* Accepts NULL. Waits for the last frame. */
void screen_destroy(struct screen *screen);
/* New settings take effect in the next frame. */
void screen_configure(struct screen *screen, const struct settings *settings);

/* The size of the picture that the visitor sees on a target: swapped by a quarter turn. */
VkExtent2D screen_picture_size(const struct settings *settings, VkExtent2D target);

/* Call between engine_finish and engine_begin, before each screen_draw. The engine may then begin
 * again at once. NULL shows no atoms. Call screen_wait before destroying an engine that was taken
 * from, and take from another, or from NULL, before the next draw. */
bool screen_take_atoms(struct screen *screen, struct engine *engine);

/* Waits for the frame before, submits this one and returns. It follows the target's size and
 * format, which must be 8-bit UNORM (the colours are written already encoded as sRGB). After any
 * call returns false the screen can only be destroyed. */
bool screen_draw(struct screen *screen, const struct view *view, const struct gpu_target *target);
/* Waits for the last frame, as is needed before its target is destroyed. */
bool screen_wait(struct screen *screen);
