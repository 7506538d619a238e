#include "tests/support/studio.h"

#include <math.h>

#include "tests/support/test.h"

int studio_open(void **state)
{
    struct studio *studio = *state = g_new0(struct studio, 1);
    settings_defaults(&studio->settings);
    studio->gpu = gpu_create(NULL);
    studio->renderer = studio->gpu ? renderer_create(studio->gpu, &studio->settings) : NULL;
    return studio->renderer ? 0 : -1;
}

int studio_close(void **state)
{
    struct studio *studio = *state;
    renderer_destroy(studio->renderer);
    gpu_offscreen_destroy(studio->image);
    gpu_destroy(studio->gpu);
    g_free(studio);
    return 0;
}

void studio_set(struct studio *studio, unsigned width, unsigned height, ...)
{
    settings_defaults(&studio->settings);
    va_list assignments;
    va_start(assignments, height);
    for (const char *assignment; (assignment = va_arg(assignments, const char *));)
        assert_true(settings_set(&studio->settings, assignment));
    va_end(assignments);
    renderer_configure(studio->renderer, &studio->settings);
    assert_true(renderer_wait(studio->renderer));
    gpu_offscreen_destroy(studio->image);
    studio->image = gpu_offscreen_create(studio->gpu, width, height);
    assert_non_null(studio->image);
}

struct picture studio_read(struct studio *studio)
{
    const VkExtent2D size = gpu_offscreen_target(studio->image)->extent;
    const uint32_t *pixels = gpu_offscreen_read(studio->image);
    assert_non_null(pixels);
    return (struct picture){(int)size.width, (int)size.height,
                            g_memdup2(pixels, (gsize)size.width * size.height * 4)};
}

struct picture studio_draw(struct studio *studio, const struct view *view, struct engine *engine)
{
    assert_true(renderer_take_atoms(studio->renderer, engine));
    assert_true(renderer_draw(studio->renderer, view, gpu_offscreen_target(studio->image)));
    return studio_read(studio);
}

struct light light_of(uint32_t pixel)
{
    static double linear[256];
    if (linear[255] == 0)
        for (int i = 0; i < 256; i++)
            linear[i] = i <= 10 ? i / 255.0 / 12.92 : pow((i / 255.0 + 0.055) / 1.055, 2.4);
    return (struct light){linear[pixel >> 16 & 255], linear[pixel >> 8 & 255], linear[pixel & 255]};
}

double luminance_of(struct light light)
{
    return 0.2126 * light.red + 0.7152 * light.green + 0.0722 * light.blue;
}

static double lab_curve(double t)
{
    return t > 0.008856 ? cbrt(t) : 7.787 * t + 16.0 / 116;
}

struct lab lab_of(struct light light)
{
    const double x =
        lab_curve((0.4124 * light.red + 0.3576 * light.green + 0.1805 * light.blue) / 0.9505);
    const double y = lab_curve(luminance_of(light));
    const double z =
        lab_curve((0.0193 * light.red + 0.1192 * light.green + 0.9505 * light.blue) / 1.089);
    return (struct lab){116 * y - 16, 500 * (x - y), 200 * (y - z)};
}

struct light picture_mean(struct picture picture, struct rect rect)
{
    struct light sum = {0};
    double count = 0;
    for (int y = (int)rect.y; y < (int)(rect.y + rect.height); y++)
        for (int x = (int)rect.x; x < (int)(rect.x + rect.width); x++, count++) {
            const struct light light = light_of(picture_at(picture, x, y));
            sum =
                (struct light){sum.red + light.red, sum.green + light.green, sum.blue + light.blue};
        }
    return (struct light){sum.red / count, sum.green / count, sum.blue / count};
}

unsigned picture_differences(struct picture a, struct picture b, struct rect rect, int tolerance)
{
    unsigned count = 0;
    for (int y = (int)rect.y; y < (int)(rect.y + rect.height); y++)
        for (int x = (int)rect.x; x < (int)(rect.x + rect.width); x++) {
            int most = 0;
            for (int shift = 0; shift < 24; shift += 8)
                most = MAX(most, abs((int)(picture_at(a, x, y) >> shift & 255) -
                                     (int)(picture_at(b, x, y) >> shift & 255)));
            count += most > tolerance;
        }
    return count;
}
