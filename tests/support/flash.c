#include "tests/support/flash.h"

#include <math.h>

enum { ALLOWED_TRANSITIONS = 6, TILES = 12, FIELD = TILES / 3 };
enum tally { TALLY_ALL, TALLY_FLASHING, TALLY_UP, TALLY_DOWN, TALLY_RED, TALLY_COUNT };

struct spot {
    float least, most; /* luminance since the last transition */
    int direction;     /* of that transition, or 0 */
    unsigned count;
    int times[ALLOWED_TRANSITIONS + 1]; /* of the last few, as a ring */
};

struct flash_meter {
    int columns, rows, size, rate, time;
    struct spot *spots;
    struct flash_result result;
};

struct flash_meter *flash_meter_create(int width, int height, int spot, int rate)
{
    struct flash_meter *meter = g_new(struct flash_meter, 1);
    *meter = (struct flash_meter){width / spot, height / spot, spot, rate, .time = 0};
    meter->spots = g_new0(struct spot, (gsize)(meter->columns * meter->rows));
    return meter;
}

/* Returns 1 or -1 for a transition up or down, else 0. */
static int follow(struct spot *spot, float luminance, int time)
{
    spot->least = time ? fminf(spot->least, luminance) : luminance;
    spot->most = fmaxf(spot->most, luminance);
    const bool up = spot->direction <= 0 && luminance - spot->least >= 0.1f && spot->least < 0.8f;
    const bool down = spot->direction >= 0 && spot->most - luminance >= 0.1f && luminance < 0.8f;
    if (!up && !down)
        return 0;
    spot->least = spot->most = luminance;
    spot->times[spot->count++ % G_N_ELEMENTS(spot->times)] = time;
    return spot->direction = up ? 1 : -1;
}

static double worst_field(unsigned tiles[TILES][TILES][TALLY_COUNT], enum tally tally)
{
    double worst = 0;
    for (int top = 0; top + FIELD <= TILES; top++)
        for (int left = 0; left + FIELD <= TILES; left++) {
            double part = 0, all = 0;
            for (int i = 0; i < FIELD * FIELD; i++) {
                part += tiles[top + i / FIELD][left + i % FIELD][tally];
                all += tiles[top + i / FIELD][left + i % FIELD][TALLY_ALL];
            }
            worst = fmax(worst, part / all);
        }
    return worst;
}

void flash_meter_add(struct flash_meter *meter, struct picture picture)
{
    unsigned tiles[TILES][TILES][TALLY_COUNT] = {0};
    const float size = (float)meter->size;
    struct spot *spot = meter->spots;
    for (int y = 0; y < meter->rows; y++)
        for (int x = 0; x < meter->columns; x++, spot++) {
            const struct light light =
                picture_mean(picture, (struct rect){(float)x * size, (float)y * size, size, size});
            const int turn = follow(spot, (float)luminance_of(light), meter->time);
            const bool flashing =
                spot->count > ALLOWED_TRANSITIONS &&
                meter->time - spot->times[spot->count % G_N_ELEMENTS(spot->times)] < meter->rate;
            unsigned *tile = tiles[y * TILES / meter->rows][x * TILES / meter->columns];
            tile[TALLY_ALL]++;
            tile[TALLY_FLASHING] += flashing;
            tile[TALLY_UP] += flashing && turn > 0;
            tile[TALLY_DOWN] += flashing && turn < 0;
            tile[TALLY_RED] += light.red >= 4 * (light.green + light.blue) &&
                               (light.red - light.green - light.blue) * 320 > 20;
        }
    struct flash_result *result = &meter->result;
    result->flashing = fmax(result->flashing, worst_field(tiles, TALLY_FLASHING));
    result->together =
        fmax(result->together, fmax(worst_field(tiles, TALLY_UP), worst_field(tiles, TALLY_DOWN)));
    result->red = fmax(result->red, worst_field(tiles, TALLY_RED));
    meter->time++;
}

struct flash_result flash_meter_finish(struct flash_meter *meter)
{
    const struct flash_result result = meter->result;
    g_free(meter->spots);
    g_free(meter);
    return result;
}
