#include "tests/support/flash.h"

#include <math.h>

enum { TILES = 12, FIELD = TILES / 3, FIELDS = TILES - FIELD + 1, MOST_RATE = 240 };
enum counter {
    COUNTER_ALL,
    COUNTER_FLASHING,
    COUNTER_UP,
    COUNTER_DOWN,
    COUNTER_RED,
    COUNTER_COUNT
};

struct spot {
    float least, most; /* luminance since the last transition */
    int direction;     /* of that transition, or 0 */
    unsigned count;
    int times[FLASH_ALLOWED_TRANSITIONS + 1]; /* of the last few, as a ring */
};

struct field {
    int direction;              /* of its last transition */
    int transitions[MOST_RATE]; /* in each picture of the last second, as a ring */
};

struct flash_meter {
    int columns, rows, size, rate, time;
    struct spot *spots;
    struct field fields[FIELDS][FIELDS];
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

static void judge_field(struct flash_meter *meter, struct field *field, const double *sums)
{
    int *now = &field->transitions[meter->time % meter->rate];
    *now = 0;
    for (int direction = -1; direction <= 1; direction += 2)
        if (direction != field->direction &&
            4 * sums[direction > 0 ? COUNTER_UP : COUNTER_DOWN] >= sums[COUNTER_ALL]) {
            field->direction = direction;
            ++*now;
        }
    int together = 0;
    for (int i = 0; i < meter->rate; i++)
        together += field->transitions[i];
    struct flash_result *result = &meter->result;
    result->together = MAX(result->together, together);
    result->flashing = fmax(result->flashing, sums[COUNTER_FLASHING] / sums[COUNTER_ALL]);
    result->red = fmax(result->red, sums[COUNTER_RED] / sums[COUNTER_ALL]);
}

static void judge(struct flash_meter *meter, unsigned tiles[TILES][TILES][COUNTER_COUNT])
{
    for (int top = 0; top < FIELDS; top++)
        for (int left = 0; left < FIELDS; left++) {
            double sums[COUNTER_COUNT] = {0};
            for (int y = top; y < top + FIELD; y++)
                for (int x = left; x < left + FIELD; x++)
                    for (int counter = 0; counter < COUNTER_COUNT; counter++)
                        sums[counter] += tiles[y][x][counter];
            judge_field(meter, &meter->fields[top][left], sums);
        }
}

void flash_meter_add(struct flash_meter *meter, struct picture picture)
{
    unsigned tiles[TILES][TILES][COUNTER_COUNT] = {0};
    const float size = (float)meter->size;
    struct spot *spot = meter->spots;
    for (int y = 0; y < meter->rows; y++)
        for (int x = 0; x < meter->columns; x++, spot++) {
            const struct light light =
                picture_mean(picture, (struct rect){(float)x * size, (float)y * size, size, size});
            const int turn = follow(spot, (float)luminance_of(light), meter->time);
            const bool flashing =
                spot->count > FLASH_ALLOWED_TRANSITIONS &&
                meter->time - spot->times[spot->count % G_N_ELEMENTS(spot->times)] < meter->rate;
            unsigned *tile = tiles[y * TILES / meter->rows][x * TILES / meter->columns];
            tile[COUNTER_ALL]++;
            tile[COUNTER_FLASHING] += flashing;
            tile[COUNTER_UP] += turn > 0;
            tile[COUNTER_DOWN] += turn < 0;
            tile[COUNTER_RED] += light.red >= 4 * (light.green + light.blue) &&
                                 (light.red - light.green - light.blue) * 320 > 20;
        }
    judge(meter, tiles);
    meter->time++;
}

struct flash_result flash_meter_finish(struct flash_meter *meter)
{
    const struct flash_result result = meter->result;
    g_free(meter->spots);
    g_free(meter);
    return result;
}
