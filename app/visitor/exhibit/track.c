#include "app/visitor/exhibit/track.h"

#include <string.h>

#include "app/visitor/exhibit/ease.h"

#define MARK_LIFE SECONDS(0.25)

static void mark(struct track *track, time_us now, enum touch_tool tool, struct point place,
                 float spacing)
{
    for (int i = 0; i < MAX_FINGERS; i++)
        if (track->marks[i].until > now && track->marks[i].tool == tool &&
            point_distance(track->marks[i].place, place) < spacing)
            return;
    memmove(&track->marks[1], &track->marks[0], (MAX_FINGERS - 1) * sizeof track->marks[0]);
    track->marks[0] = (struct mark){place, tool, now + MARK_LIFE};
}

void track_add(struct track *track, time_us now, enum touch_tool tool, struct point from,
               struct point to, float spacing)
{
    /* A jump too long for the marks there are spreads them wider. */
    const float length = point_distance(from, to);
    const int parts = (int)fminf(floorf(length / spacing), MAX_FINGERS - 1);
    for (int left = parts; left >= 0; left--) {
        const float back = parts ? (float)left / (float)parts : 0;
        mark(track, now, tool,
             (struct point){to.x + (from.x - to.x) * back, to.y + (from.y - to.y) * back}, spacing);
    }
}
