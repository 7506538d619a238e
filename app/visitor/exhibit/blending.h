/* Names how far two liquids have parted, from the share of neighbours that are of one kind. Within
 * the border it is "mixing" or "separating" only while that share is moving. */
#pragma once

#include "app/visitor/exhibit/view.h"

struct blending_facts {
    struct phase_border border;
    double like, like_rate; /* smoothed, and its change in a second */
    uint32_t atoms;
};

/* Starts zeroed. */
struct blending {
    enum blend state;
    double seconds, doubt_seconds; /* for which it has stood, and has seemed wrong */
};

void blending_update(struct blending *blending, const struct blending_facts *facts, double seconds);
