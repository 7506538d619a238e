/* The exhibit's insides. controls.c (input) calls exhibit.c (time); they and output.c call state.c.
 */
#pragma once

#include "app/visitor/exhibit/exhibit.h"
#include "app/visitor/exhibit/history.h"
#include "app/visitor/exhibit/knob.h"
#include "app/visitor/exhibit/layout.h"
#include "app/visitor/exhibit/narrator.h"
#include "app/visitor/exhibit/rings.h"
#include "app/visitor/exhibit/runaway.h"
#include "app/visitor/exhibit/sizing.h"
#include "app/visitor/exhibit/touch.h"
#include "app/visitor/exhibit/tour.h"
#include "app/visitor/exhibit/track.h"
#include "app/visitor/exhibit/visit.h"

/* Why the atoms are fading out. */
enum change {
    CHANGE_NONE,
    CHANGE_BY_TOUR, /* a visitor's arrival calls it off */
    CHANGE_WANTED,
};

/* All that starts again with the atoms. */
struct show {
    struct scene scene;
    struct scene_start start;
    struct gauge gauge;
    struct grain_count grains;
    double grains_seconds; /* for which that count has been shown */
    struct narrator narrator;
    struct magnifier magnifier;
    struct track track;
    struct rings rings;
    struct cue cue;
    double target; /* the exhibit's, but held while these atoms fade out */
};

struct exhibit {
    struct settings settings;
    struct layout layout;
    uint64_t seed;
    time_us started, now;

    bool open, setup;
    time_us awake_until; /* outside opening hours */
    struct visit visit;
    struct knob knob;
    struct touch touch;
    struct runaways runaways;
    unsigned known_runaways; /* as runaways_list last gave them */
    time_us lit_until[CONTROL_COUNT];

    /* What was chosen. The show follows. */
    struct scene chosen;
    double target;
    bool quenched;
    bool remelting; /* Quench found the atoms cold, and is melting them first */
    enum touch_tool tool;
    unsigned chosen_language, language;
    enum scene_colouring colouring, shown_colouring;
    time_us looks_held_until;

    enum change change;
    bool arriving; /* fading in */
    double fade;
    double misshapen_seconds; /* for which the box has not fitted the picture */

    struct show show;
    struct history history;
    struct tour tour;
    struct sizing sizing[SCENE_COUNT];
};

enum mode exhibit_mode(const struct exhibit *exhibit);
/* The share of the scene's pace that is wanted. */
double exhibit_slowdown(const struct exhibit *exhibit);
/* Lights the scene's button and sets its temperature; the atoms follow after fading out. */
void exhibit_choose_scene(struct exhibit *exhibit, enum scene_id scene, enum change why);
/* Shows it at once, or the first if it is not on offer. */
void exhibit_choose_language(struct exhibit *exhibit, unsigned language);
/* Hands the input to the visit, and follows any change of audience. */
void exhibit_notice(struct exhibit *exhibit, time_us now, enum source source, enum intent intent);
