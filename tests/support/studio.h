/* A renderer that draws into memory, and the measures of light that judge its pictures. */
#pragma once

#include "app/visitor/exhibit/rect.h"
#include "app/visitor/ui/renderer_probe.h"
#include "gpu/offscreen.h"

struct studio {
    struct gpu *gpu;
    struct renderer *renderer;
    struct gpu_offscreen *image;
    struct settings settings;
};

/* 0xffRRGGBB, in rows from the top. */
struct picture {
    int width, height;
    uint32_t *pixels;
};

/* Linear light. */
struct light {
    double red, green, blue;
};

/* CIELAB, which the palettes were not built in. */
struct lab {
    double l, a, b;
};

/* A cmocka group's set-up and tear-down; the state is a struct studio. */
int studio_open(void **state);
int studio_close(void **state);

/* An image of this size with the default settings and then "section.key=value", up to a NULL. */
void studio_set(struct studio *studio, unsigned width, unsigned height, ...) G_GNUC_NULL_TERMINATED;
/* Free the result's pixels. `engine` may be NULL. */
struct picture studio_draw(struct studio *studio, const struct view *view, struct engine *engine);
/* The same for what something else drew into the studio's image. */
struct picture studio_read(struct studio *studio);

struct light light_of(uint32_t pixel);
double luminance_of(struct light light);
struct lab lab_of(struct light light);
struct light picture_mean(struct picture picture, struct rect rect);
/* Pixels in `rect` of which some channel differs by more than `tolerance`. */
unsigned picture_differences(struct picture a, struct picture b, struct rect rect, int tolerance);

static inline uint32_t picture_at(struct picture picture, int x, int y)
{
    return picture.pixels[y * picture.width + x];
}

static inline struct rect picture_rect(struct picture picture)
{
    return (struct rect){0, 0, (float)picture.width, (float)picture.height};
}
