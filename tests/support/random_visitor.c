#include "tests/support/random_visitor.h"

static double between(struct random_visitor *visitor, double least, double most)
{
    return g_rand_double_range(visitor->random, least, most);
}

static void turn(struct random_visitor *visitor, time_us now, int detents)
{
    loop_take_input(visitor->loop, &(struct input){INPUT_TURN, .steps = detents, .ideal = true},
                    now);
}

static void touch(struct random_visitor *visitor, time_us now, enum input_kind kind,
                  struct point place)
{
    loop_take_input(visitor->loop, &(struct input){kind, .x = place.x, .y = place.y, .ideal = true},
                    now);
}

static void tap(struct random_visitor *visitor, time_us now, struct point place)
{
    touch(visitor, now, INPUT_DOWN, place);
    touch(visitor, now, INPUT_UP, place);
}

static void begin_touching(struct random_visitor *visitor, time_us now)
{
    const enum control tool = CONTROL_TOOL + (unsigned)between(visitor, 0, TOOL_COUNT);
    tap(visitor, now, layout_centre(&visitor->layout, tool));
    visitor->doing = VISITOR_TOUCHES;
    visitor->until = now + SECONDS(between(visitor, 0.2, 5));
    visitor->place =
        (struct point){(float)between(visitor, 0.2, 0.75), (float)between(visitor, 0.3, 0.75)};
    const double speed = g_rand_boolean(visitor->random) ? between(visitor, 0, 0.4) : 0;
    visitor->speed = (struct point){(float)(speed * between(visitor, -1, 1)),
                                    (float)(speed * between(visitor, -1, 1))};
    touch(visitor, now, INPUT_DOWN, visitor->place);
}

/* Half of the time, besides whatever else is done: by its slider, or by the lid itself. */
static void move_lid(struct random_visitor *visitor, time_us now, uint32_t seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    if (g_rand_boolean(random))
        return;
    const struct view *view = loop_state(visitor->loop).view;
    const struct layout *layout = &visitor->layout;
    const float down = view->lid.goal > 0.9f ? (float)g_rand_double_range(random, 0.6, 1.2)
                                             : (float)g_rand_double_range(random, -0.8, 1);
    if (g_rand_boolean(random)) {
        const struct rect track = layout->lid_track;
        tap(visitor, now,
            (struct point){rect_centre(track).x / layout->width,
                           (track.y + CLAMP(down, 0, 1) * track.height) / layout->height});
        return;
    }
    const float x = (float)view->box.width / 2, height = (float)view->box.height;
    const struct point to =
        layout_from_box(layout, view->box, (struct point){x, (1 - 0.6f * down) * height});
    touch(visitor, now, INPUT_DOWN,
          layout_from_box(layout, view->box, (struct point){x, view->lid.height * height}));
    touch(visitor, now, INPUT_MOVE, to);
    touch(visitor, now, INPUT_UP, to);
}

static void watch(struct random_visitor *visitor, time_us now, double least, double most)
{
    visitor->doing = VISITOR_WATCHES;
    visitor->until = now + SECONDS(visitor->patience * between(visitor, least, most));
}

static void choose(struct random_visitor *visitor, time_us now)
{
    const struct challenge challenge = loop_state(visitor->loop).view->challenge;
    const double roll = between(visitor, 0, 100);
    watch(visitor, now, 0.3, 14);
    if (loop_state(visitor->loop).view->lid.shown)
        move_lid(visitor, now, (uint32_t)(roll * 1e6));
    if (challenge.state == CHALLENGE_OPEN && !challenge.in_zone && roll < 20) {
        tap(visitor, now,
            layout_level_place(&visitor->layout, (challenge.zone_low + challenge.zone_high) / 2));
        watch(visitor, now, 5, 45);
    } else if (roll < 25) {
        turn(visitor, now, (int)between(visitor, -48, 48));
    } else if (roll < 45) {
        visitor->doing = VISITOR_TURNS;
        visitor->direction =
            loop_state(visitor->loop).view->target_level > between(visitor, 0, 1) ? -1 : 1;
        visitor->detent_gap = SECONDS(between(visitor, 0.05, 0.8));
    } else if (roll < 58) {
        tap(visitor, now, layout_centre(&visitor->layout, CONTROL_QUENCH));
    } else if (roll < 68) {
        tap(visitor, now, layout_level_place(&visitor->layout, (float)between(visitor, 0, 1)));
    } else if (roll < 71) {
        tap(visitor, now, layout_centre(&visitor->layout, CONTROL_COLOURING));
    } else if (roll < 98) {
        begin_touching(visitor, now);
    } else {
        watch(visitor, now, 60, 200); /* walks away, and the tour takes over */
    }
}

void random_visitor_act(struct random_visitor *visitor, time_us now, double seconds)
{
    if (now >= visitor->until && visitor->doing == VISITOR_WATCHES) {
        choose(visitor, now);
    } else if (now >= visitor->until) {
        touch(visitor, now, INPUT_UP, visitor->place);
        watch(visitor, now, 0.3, 10);
    } else if (visitor->doing == VISITOR_TURNS && now >= visitor->next_detent) {
        turn(visitor, now, visitor->direction);
        visitor->next_detent = now + visitor->detent_gap;
    } else if (visitor->doing == VISITOR_TOUCHES) {
        visitor->place.x = CLAMP(visitor->place.x + visitor->speed.x * (float)seconds, 0, 1);
        visitor->place.y = CLAMP(visitor->place.y + visitor->speed.y * (float)seconds, 0, 0.78f);
        touch(visitor, now, INPUT_MOVE, visitor->place);
    }
}
