#include "app/visitor/exhibit/view.h"

const char *const mode_names[MODE_COUNT] = {"attract", "visitor", "closed", "setup"};
const char *const colouring_names[COLOURING_COUNT] = {"orientation", "speed", "density"};
const char *const tool_names[TOOL_COUNT] = {"flame", "ice", "hand"};
const char *const phase_names[PHASE_COUNT] = {"solid",      "melting", "freezing", "solid+liquid",
                                              "solid+gas",  "liquid",  "boiling",  "condensing",
                                              "liquid+gas", "gas"};
const char *const caption_names[CAPTION_COUNT] = {
    [CAPTION_NONE] = "none",
    [CAPTION_INVITE] = "invite",
    [CAPTION_TOUCH] = "touch",
    [CAPTION_REMELTING] = "remelting",
    [CAPTION_HEATING] = "heating",
    [CAPTION_COOLING] = "cooling",
    [CAPTION_SOLID] = "solid",
    [CAPTION_MELTING] = "melting",
    [CAPTION_FREEZING] = "freezing",
    [CAPTION_SOLID_AND_LIQUID] = "solid+liquid",
    [CAPTION_LIQUID] = "liquid",
    [CAPTION_BOILING] = "boiling",
    [CAPTION_CONDENSING] = "condensing",
    [CAPTION_RAIN] = "rain",
    [CAPTION_LIQUID_AND_GAS] = "liquid+gas",
    [CAPTION_GAS] = "gas",
    [CAPTION_WELDING] = "welding",
    [CAPTION_SEEDING] = "seeding",
    [CAPTION_HOLDING] = "holding",
    [CAPTION_SNAPPED] = "snapped",
    [CAPTION_QUENCH] = "quench",
    [CAPTION_ANNEAL] = "anneal",
    [CAPTION_CRYSTALS] = "crystals",
    [CAPTION_YOU_MADE] = "you-made",
    [CAPTION_CHALLENGE] = "challenge",
    [CAPTION_TO_THE_ZONE] = "to-the-zone",
    [CAPTION_CHALLENGE_HINT] = "challenge-hint",
    [CAPTION_TIME_LAPSE] = "time-lapse",
    [CAPTION_CHALLENGE_WON] = "challenge-won",
    [CAPTION_TRY_SLOW] = "try-slow",
    [CAPTION_TRY_FAST] = "try-fast",
};
