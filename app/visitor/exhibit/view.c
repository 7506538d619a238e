#include "app/visitor/exhibit/view.h"

const char *const mode_names[MODE_COUNT] = {"attract", "visitor", "closed", "setup"};
const char *const colouring_names[COLOURING_COUNT] = {"orientation", "speed", "density"};
const char *const tool_names[TOOL_COUNT] = {"flame", "ice", "hand"};
const char *const phase_names[PHASE_COUNT] = {"solid",        "melting",    "freezing",
                                              "solid+liquid", "liquid",     "boiling",
                                              "condensing",   "liquid+gas", "gas"};
const char *const caption_names[CAPTION_COUNT] = {
    "none",      "invite",         "heating",      "cooling",    "solid", "melting",
    "liquid",    "boiling",        "gas",          "condensing", "rain",  "freezing",
    "quench",    "anneal",         "crystals",     "you-made",   "touch", "welding",
    "challenge", "challenge-hint", "challenge-won"};
