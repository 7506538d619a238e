/* A block in a jar, which melts into a puddle, boils away and falls again as rain. */
#include "app/scenes/descriptor.h"

static const struct tour_act acts[] = {
    {3, 0, 0, ACT_INVITES},        {9, 0.55, 0.55, ACT_EXPLAINS}, /* melt */
    {3, 0.55, 0.55, ACT_INVITES},  {8, 1, 1, ACT_EXPLAINS},       /* boil */
    {9, 0.3, 0.3, ACT_EXPLAINS},                                  /* rain */
    {7, 0.05, 0.05, ACT_EXPLAINS},                                /* freeze */
    {3, 0.05, 0.05, ACT_INVITES},  {.seconds = 0},
};

#define PILE(row, count)                                                                     \
    {                                                                                        \
        BEADS_IN_A_ROW, ((row) % 2 / 2.0 - 2.5) * ICON_SPACING, 0.74 - (row)*ICON_ROW_PITCH, \
            .size = (count), .palette = BEADS_BY_ORIENTATION, 0.08                           \
    }

static const struct icon_beads beads[] = {
    PILE(0, 6),
    PILE(1, 5),
    PILE(2, 6),
    PILE(3, 3),
    {BEADS_IN_A_ROW, -0.38, -0.42, .size = 1, .palette = BEADS_BY_HEAT, 0.75},
    {BEADS_IN_A_ROW, 0.30, -0.50, .size = 1, .palette = BEADS_BY_HEAT, 0.8},
    {BEADS_IN_A_ROW, 0.44, -0.12, .size = 1, .palette = BEADS_BY_HEAT, 0.6},
    {BEADS_IN_A_ROW, -0.04, -0.16, .size = 1, .palette = BEADS_BY_HEAT, 0.66},
    {.size = 0},
};

const struct scene_descriptor scene_jar = {
    .title = "Jar",
    .usual_place = 3,
    .substance = &substance_argon,
    .box = {.atoms = "2400",
            .density = "0.26",
            .walls = "yes",
            .gravity = "0.012",
            .sizing = ATOMS_CAPPED_BY_SIMULATION},
    .start = {.placing = PLACED_IN_A_BLOCK,
              .temperature = 0.15,
              .warm_up = 0.1,
              .target = 0.01, /* the knob's cold end */
              .left_alone = LEFT_ALONE_STAYS},
    .thermostat = {.pace = "25",
                   .friction = "0.25",
                   .heating_power = "0.01",
                   .quench_temperature = "0.2"},
    .knob = {.min_temperature = "0.15",
             .max_temperature = "1.2",
             .focus_temperature = "0.44",
             .focus_width = "0.014",
             .scale = SCALE_LOGARITHMIC},
    .finger =
        {.finger_radius = "0.09",
         .flame = {.temperature = 0.8, .friction = 0.8},
         .ice = {.temperature = 0.1, .friction = 0.6, .pull = 0.02},
         /* A smaller or brisker hand would tear out of the block, not lift it. */
         .hand =
             {.reach = 1.8,
              .in_solid = {.speed = 1.3, .acceleration = 0.05, .drag_speed = 1.3, .plough = 0.1},
              .in_fluid = {.speed = 5, .acceleration = 2, .drag_speed = 0.9, .plough = 0.1}}},
    .borders = {.order = {0.16, 0.66}, .bonds = {2.3, 3.8}},
    .picture = {.colouring = "orientation",
                .plot = PLOT_HEATING,
                .glow = {0.15, 0.43, 0.62, 1.2, 2.4}},
    .challenge = CHALLENGE_NONE,
    .tour = {.acts = acts, .resume = 3},
    .icon = {.beads = beads, .vessel = ICON_IN_A_JAR},
};
