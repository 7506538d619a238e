#include "app/visitor/input/calibration.h"

#include <math.h>

static struct place turn_clockwise(struct place place, unsigned quarters)
{
    for (unsigned i = 0; i < quarters % 4; i++)
        place = (struct place){1 - place.y, place.x};
    return place;
}

struct place calibration_picture_to_screen(enum display_rotation rotation, struct place place)
{
    return turn_clockwise(place, rotation);
}

struct place calibration_screen_to_picture(enum display_rotation rotation, struct place place)
{
    return turn_clockwise(place, 4 - rotation);
}

struct place calibration_panel_to_screen(const double *matrix, struct place raw)
{
    return (struct place){matrix[0] * raw.x + matrix[1] * raw.y + matrix[2],
                          matrix[3] * raw.x + matrix[4] * raw.y + matrix[5]};
}

static struct place mean(const struct place *places, int count)
{
    struct place sum = {0};
    for (int i = 0; i < count; i++)
        sum = (struct place){sum.x + places[i].x / count, sum.y + places[i].y / count};
    return sum;
}

/* Least squares about the means, which leaves two 2 by 2 systems with one matrix. */
double calibration_fit(const struct place *touched, const struct place *wanted, int count,
                       double calibration[6])
{
    const struct place from = mean(touched, count), to = mean(wanted, count);
    double xx = 0, xy = 0, yy = 0, with_x[2] = {0}, with_y[2] = {0};
    for (int i = 0; i < count; i++) {
        const double x = touched[i].x - from.x, y = touched[i].y - from.y;
        const double goal[2] = {wanted[i].x - to.x, wanted[i].y - to.y};
        xx += x * x;
        xy += x * y;
        yy += y * y;
        for (int axis = 0; axis < 2; axis++) {
            with_x[axis] += x * goal[axis];
            with_y[axis] += y * goal[axis];
        }
    }
    const double determinant = xx * yy - xy * xy;
    if (determinant < 1e-4)
        return INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        double *row = calibration + 3 * axis;
        row[0] = (with_x[axis] * yy - with_y[axis] * xy) / determinant;
        row[1] = (with_y[axis] * xx - with_x[axis] * xy) / determinant;
        row[2] = (axis ? to.y : to.x) - row[0] * from.x - row[1] * from.y;
    }
    double worst = 0;
    for (int i = 0; i < count; i++) {
        const struct place landed = calibration_panel_to_screen(calibration, touched[i]);
        worst = fmax(worst, hypot(landed.x - wanted[i].x, landed.y - wanted[i].y));
    }
    return worst;
}
