/* Draws atoms, shapes and textures into a target, in one render pass and in the order given.
 * Coordinates are pixels of the picture, which is turned onto the target. */
#pragma once

#include "app/physics/engine.h"
#include "gpu/target.h"
#include "gpu/textures.h"
#include "shaders/draw/records.h"

struct gpu_draw;

/* Encoded as sRGB; not premultiplied. */
struct colour {
    float red, green, blue, alpha;
};

/* A rounded rectangle about the origin, or a texture from the origin. */
struct gpu_quad {
    float x, y;                     /* the origin */
    float axis_x, axis_y;           /* the unit vector along which its own x runs */
    float left, top, right, bottom; /* the part that is drawn, from the origin */
    float half_width, half_height, corner;
    float outline; /* the width of a line along the edge; 0 fills the shape */
    struct colour colour;
    float softness; /* the width of the edge; at least a pixel is used */
};

/* What the frame last submitted cost. */
struct gpu_draw_cost {
    size_t texture_bytes, sprite_bytes, quad_bytes; /* written by the CPU */
    double pixels;                                  /* covered, with overlaps counted again */
    unsigned draw_calls;
};

/* NULL, with the cause logged, on failure. `gpu` must outlive it. */
struct gpu_draw *gpu_draw_create(struct gpu *gpu);
/* Accepts NULL. Waits for the last frame. */
void gpu_draw_destroy(struct gpu_draw *draw);
bool gpu_draw_wait(struct gpu_draw *draw);

/* Takes the sprites for the frames to come from a finished engine, or none from NULL. */
bool gpu_draw_take_sprites(struct gpu_draw *draw, struct engine *engine);
/* Or these in their place, which are copied. */
bool gpu_draw_take_molecules(struct gpu_draw *draw, const molecule *molecules, uint32_t count);

/* Waits for the last frame and starts another, turned clockwise by some quarters. */
bool gpu_draw_begin(struct gpu_draw *draw, const struct gpu_target *target, unsigned quarters,
                    struct colour background);
/* A failure shows in gpu_draw_submit. */
void gpu_draw_fill_texture(struct gpu_draw *draw, unsigned texture,
                           const struct gpu_pixels *pixels);
/* What follows is drawn only inside `area`; NULL lifts that. */
void gpu_draw_clip(struct gpu_draw *draw, const VkRect2D *area);
void gpu_draw_shape(struct gpu_draw *draw, const struct gpu_quad *quad);
void gpu_draw_texture(struct gpu_draw *draw, unsigned texture, const struct gpu_quad *quad);
/* `palette` is a texture as shaders/draw/records.h describes it. */
void gpu_draw_atoms(struct gpu_draw *draw, unsigned palette, const draw_atoms *atoms);
bool gpu_draw_submit(struct gpu_draw *draw);

struct gpu_draw_cost gpu_draw_cost(const struct gpu_draw *draw);
