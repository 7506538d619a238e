/* What the knob, the buttons and the fingers do. */
#include "app/visitor/exhibit/state.h"

#include "app/visitor/exhibit/fingers.h"

#define LIT_TIME SECONDS(0.25)

static void set_target(struct exhibit *exhibit, double temperature)
{
    exhibit->visit.heated |= temperature > exhibit->target;
    exhibit->target = scene_clamp(&exhibit->chosen, temperature);
    exhibit->quenched = false;
}

static void press(struct exhibit *exhibit, time_us now, enum control control)
{
    exhibit->lit_until[control] = now + LIT_TIME;
    if (control == CONTROL_QUENCH) {
        const double quench = exhibit->chosen.settings.quench_temperature;
        set_target(exhibit, MIN(exhibit->target, quench));
        exhibit->quenched = true;
    } else if (control == CONTROL_COLOURING) {
        exhibit->colouring = (exhibit->colouring + 1) % COLOURING_COUNT;
    } else if (control == CONTROL_LANGUAGE) {
        exhibit->chosen_language =
            (exhibit->chosen_language + 1) % (unsigned)exhibit->settings.exhibit_languages.count;
    } else if (control >= CONTROL_TOOL && control < CONTROL_TOOL + TOOL_COUNT) {
        exhibit->tool = control - CONTROL_TOOL;
    } else if (control >= CONTROL_SCENE && control != CONTROL_SCENE + exhibit->chosen.id) {
        exhibit_choose_scene(exhibit, control - CONTROL_SCENE, CHANGE_WANTED);
    }
}

/* Hands the input to the visit, unless its control is a runaway. False if it is to be ignored. */
static bool admit(struct exhibit *exhibit, const struct event *event, enum source source,
                  enum intent intent)
{
    enum runaway_verdict verdict = RUNAWAY_ADMIT;
    if (intent == INTENT_POSSIBLE || intent == INTENT_CERTAIN)
        verdict = runaways_judge(&exhibit->runaways, event, exhibit->open);
    if (verdict != RUNAWAY_IGNORE)
        exhibit_notice(exhibit, event->time, source,
                       verdict == RUNAWAY_ADMIT ? intent : INTENT_POSSIBLE);
    return verdict != RUNAWAY_IGNORE;
}

/* The travel is worked out from the target and stops at the ends, so the knob takes over from
 * anything, and the first detent back always acts. */
static void turn(struct exhibit *exhibit, const struct event *event)
{
    const enum intent intent = knob_turn(&exhibit->knob, event->time, event->detents);
    if (!admit(exhibit, event, SOURCE_KNOB, intent))
        return;
    if (intent == INTENT_CERTAIN)
        touch_trust(&exhibit->touch);
    if (!exhibit->visit.active || event->detents == 0)
        return;
    const double travel = scene_travel(&exhibit->chosen, exhibit->target) +
                          (double)event->detents / exhibit->settings.knob_detents;
    set_target(exhibit, scene_temperature_at_travel(&exhibit->chosen, travel));
    exhibit->lit_until[CONTROL_THERMOMETER] = event->time + LIT_TIME;
}

static void stand(struct exhibit *exhibit, const struct event *event)
{
    if (!admit(exhibit, event, SOURCE_KNOB, knob_stand(&exhibit->knob, event->time, event->x)))
        knob_let_go(&exhibit->knob);
    if (!exhibit->visit.active || !knob_is_held(&exhibit->knob, event->time))
        return;
    set_target(exhibit, scene_temperature_at_travel(&exhibit->chosen, event->x));
    exhibit->lit_until[CONTROL_THERMOMETER] = event->time + LIT_TIME;
}

static void push(struct exhibit *exhibit, const struct event *event)
{
    if (knob_press(&exhibit->knob, event->time) &&
        admit(exhibit, event, SOURCE_KNOB, INTENT_CERTAIN))
        press(exhibit, event->time, CONTROL_SCENE + (exhibit->chosen.id + 1) % SCENE_COUNT);
}

static void touch(struct exhibit *exhibit, const struct event *event)
{
    const struct layout *layout = &exhibit->layout;
    const bool was_closed = exhibit_mode(exhibit) == MODE_CLOSED;
    /* On a black screen nobody can aim at a button. */
    const enum control under =
        was_closed ? CONTROL_NONE : layout_hit(layout, (struct point){event->x, event->y});
    const struct touch_change change = touch_handle(&exhibit->touch, event, under, exhibit->tool);
    struct event placed = *event; /* a finger that lifts reports no place */
    placed.x = change.place.x;
    placed.y = change.place.y;
    if (!admit(exhibit, &placed, SOURCE_TOUCH, change.intent)) {
        touch_drop(&exhibit->touch, event->finger);
        return;
    }
    const struct contact *contact = change.contact;
    if (!contact)
        return;

    if (contact->control == CONTROL_ATOMS) {
        fingers_touch(exhibit, event->time, &change);
    } else if (contact->control == CONTROL_THERMOMETER) {
        /* A stuck finger's jitter must not fight the knob. */
        if (change.intent != INTENT_NONE || event->time - contact->anchored < SECONDS(2))
            set_target(exhibit, scene_temperature_at_level(&exhibit->chosen,
                                                           layout_level(layout, contact->place)));
    } else if (event->kind == EVENT_TOUCH_DOWN) {
        press(exhibit, event->time, contact->control);
    }
}

void exhibit_handle(struct exhibit *exhibit, const struct event *event)
{
    const bool lifts = event->kind == EVENT_TOUCH_UP || event->kind == EVENT_TOUCH_CANCEL;
    if (exhibit->setup && !lifts)
        return;
    if (event->kind == EVENT_KNOB)
        turn(exhibit, event);
    else if (event->kind == EVENT_KNOB_POSITION)
        stand(exhibit, event);
    else if (event->kind == EVENT_PRESS)
        push(exhibit, event);
    else
        touch(exhibit, event);
}

void exhibit_obey(struct exhibit *exhibit, const struct script_command *command)
{
    const bool by_knob = command->kind == SCRIPT_TEMPERATURE || command->kind == SCRIPT_SCENE;
    exhibit_notice(exhibit, command->time, by_knob ? SOURCE_KNOB : SOURCE_TOUCH, INTENT_CERTAIN);
    switch (command->kind) {
    case SCRIPT_SCENE:
        exhibit_choose_scene(exhibit, command->choice, CHANGE_WANTED);
        exhibit_restart_scene(exhibit);
        exhibit->fade = 1;
        break;
    case SCRIPT_TEMPERATURE:
        set_target(exhibit, command->temperature);
        break;
    case SCRIPT_LANGUAGE:
        exhibit_choose_language(exhibit, command->choice);
        break;
    case SCRIPT_CONTROL:
        press(exhibit, command->time, command->choice);
        break;
    }
}
