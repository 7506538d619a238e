#include "app/visitor/ui/palette.h"

#include <math.h>

/* The neighbour-averaged order over which an atom takes on colour. Few in a liquid reach it. */
#define FIRST_COLOUR 0.61
#define FULL_COLOUR 0.86
#define LEAST_CROWDING 0.74 /* in a full box the density colours are spread from here up */
#define CALM_CHROMA 0.8

struct stop {
    double lightness, chroma, hue; /* OKLCH; degrees */
};

struct oklab {
    double l, a, b;
};

/* Without red or green cones only lightness and blue-yellow are left, so the cycle is a loop in
 * those two as well: light, yellow, dark, blue. All of it is lighter than a crowd's grey. */
static const struct stop orientations[] = {
    {0.67, 0.168, 255}, {0.79, 0.121, 220}, {0.85, 0.138, 167},
    {0.89, 0.159, 101}, {0.76, 0.160, 62},  {0.67, 0.167, 27},
    {0.62, 0.164, 353}, {0.57, 0.171, 288}, {0.67, 0.168, 255},
};
/* These change fast, so they keep to a narrow range of luminance, and cannot flash. */
static const struct stop speeds[] = {{0.50, 0.17, 266}, {0.56, 0.18, 258}, {0.62, 0.16, 262},
                                     {0.64, 0.17, 345}, {0.69, 0.16, 50},  {0.75, 0.15, 85}};
static const struct stop densities[] = {
    {0.53, 0.17, 320}, {0.54, 0.17, 285}, {0.59, 0.16, 255}, {0.65, 0.115, 215}, {0.75, 0.13, 172}};
static const struct stop heats[] = {
    {0.66, 0.17, 255}, {0.83, 0.11, 215}, {0.93, 0.09, 95}, {0.79, 0.17, 65}, {0.66, 0.22, 30}};

static struct oklab from_stop(struct stop stop)
{
    const double angle = stop.hue * G_PI / 180;
    return (struct oklab){stop.lightness, stop.chroma * cos(angle), stop.chroma * sin(angle)};
}

static struct oklab blend(struct oklab from, struct oklab to, double share)
{
    return (struct oklab){from.l + (to.l - from.l) * share, from.a + (to.a - from.a) * share,
                          from.b + (to.b - from.b) * share};
}

static struct oklab along(const struct stop *stops, size_t count, double share)
{
    const double place = fmin(fmax(share, 0), 1) * (double)(count - 1);
    const size_t index = MIN((size_t)place, count - 2);
    return blend(from_stop(stops[index]), from_stop(stops[index + 1]), place - (double)index);
}

#define ALONG(stops, share) along(stops, G_N_ELEMENTS(stops), share)

static float encode(double linear)
{
    linear = fmin(fmax(linear, 0), 1);
    return (float)(linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055);
}

static double cube(double x)
{
    return x * x * x;
}

/* The matrices are those of OKLab's definition (Björn Ottosson, 2020). */
static struct colour to_colour(struct oklab c)
{
    const double l = cube(c.l + 0.3963377774 * c.a + 0.2158037573 * c.b);
    const double m = cube(c.l - 0.1055613458 * c.a - 0.0638541728 * c.b);
    const double s = cube(c.l - 0.0894841775 * c.a - 1.2914855480 * c.b);
    return (struct colour){encode(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                           encode(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                           encode(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s), 1};
}

static struct oklab grey(bool crowded)
{
    return from_stop((struct stop){crowded ? 0.43 : 0.56, 0.032, 258});
}

struct colour palette_orientation(double turn)
{
    return to_colour(ALONG(orientations, turn - floor(turn)));
}

struct colour palette_speed(double share)
{
    return to_colour(ALONG(speeds, share));
}

struct colour palette_density(double share)
{
    return to_colour(ALONG(densities, share));
}

struct colour palette_heat(double level)
{
    return to_colour(ALONG(heats, level));
}

struct colour palette_grey(bool crowded)
{
    return to_colour(grey(crowded));
}

static struct oklab by_order(double real, double imaginary, bool crowded)
{
    const double size = sqrt(real * real + imaginary * imaginary);
    if (size <= FIRST_COLOUR)
        return grey(crowded);
    const double share = fmin((size - FIRST_COLOUR) / (FULL_COLOUR - FIRST_COLOUR), 1);
    const double turn = atan2(imaginary, real) / (2 * G_PI);
    return blend(grey(crowded), ALONG(orientations, turn - floor(turn)),
                 share * share * (3 - 2 * share));
}

static struct oklab by_density(double share, bool crowded)
{
    return ALONG(densities, crowded ? (share - LEAST_CROWDING) / (1 - LEAST_CROWDING) : share);
}

static uint32_t to_texel(struct oklab lab, bool calm)
{
    const struct colour c =
        to_colour(calm ? blend((struct oklab){lab.l, 0, 0}, lab, CALM_CHROMA) : lab);
    return 0xff000000U | (uint32_t)lroundf(c.red * 255) << 16 |
           (uint32_t)lroundf(c.green * 255) << 8 | (uint32_t)lroundf(c.blue * 255);
}

void palette_fill(uint32_t *texels, enum scene_colouring colouring, bool crowded, bool calm)
{
    for (int row = 0; row < PALETTE_SIZE; row++)
        for (int column = 0; column < PALETTE_SIZE; column++) {
            const double x = (column + 0.5) / PALETTE_SIZE, y = (row + 0.5) / PALETTE_SIZE;
            uint32_t *texel = &texels[row * PALETTE_SIZE + column];
            if (colouring == COLOURING_ORIENTATION)
                *texel = to_texel(by_order(2 * x - 1, 2 * y - 1, crowded), calm);
            else if (row > 0)
                *texel = texels[column];
            else
                *texel = to_texel(
                    colouring == COLOURING_SPEED ? ALONG(speeds, x) : by_density(x, crowded), calm);
        }
}
