/* Chooses the caption. Whatever it says of the atoms has been measured. */
#pragma once

#include "app/visitor/exhibit/gauge.h"
#include "app/visitor/exhibit/grains.h"

struct facts {
    const struct gauge *gauge;
    double target;
    struct grain_count grains;
    bool visitor;
    bool theirs; /* the visitor has had the atoms fluid, and so made whatever crystals there are */
    bool invite, ghost; /* as the tour cues them */
    bool quenched;      /* the target last fell suddenly */
    bool welding;       /* a visitor's finger is heating atoms */
    bool rains;         /* the scene has gravity */
    bool has_challenge;
};

/* Starts zeroed for each scene. */
struct narrator {
    enum caption caption;
    unsigned number;
    double caption_seconds; /* for which it has stood */
    double weld_seconds;    /* left in which to speak of welding */
    double solid_seconds;   /* since the atoms froze */
    bool visitor;
    bool challenged;
    bool won;
    double won_seconds;
};

void narrator_update(struct narrator *narrator, const struct facts *facts, double seconds);
