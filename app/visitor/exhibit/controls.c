/* What the knob, the buttons and the fingers do. */
#include "app/visitor/exhibit/state.h"

#include "app/visitor/exhibit/ease.h"
#include "app/visitor/exhibit/fingers.h"
#include "app/visitor/exhibit/keep.h"
#include "app/visitor/exhibit/transition.h"

#define LIT_TIME SECONDS(0.25)

static void set_target(struct exhibit *exhibit, double temperature)
{
    /* The knob is finest where the atoms melt, and a colder target keeps nothing molten. */
    exhibit->visit.heated |=
        temperature > MAX(exhibit->target, exhibit->chosen.settings.focus_temperature);
    exhibit->target = scene_clamp(&exhibit->chosen, temperature);
    exhibit->quench = (struct quench){0};
}

/* The knob and a sliding finger are how a solid is worked on, as against tapped at. */
static void tend(struct exhibit *exhibit, double temperature)
{
    exhibit->keep.undo.tended = true;
    set_target(exhibit, temperature);
}

static void change_scene(struct exhibit *exhibit, enum scene_id scene)
{
    /* Atoms that are left in the middle of a Quench are quenched when they come back. */
    if (exhibit->quench.stage == QUENCH_MELTING)
        exhibit->show.target = exhibit->show.scene.settings.quench_temperature;
    exhibit_choose_scene(exhibit, scene, CHANGE_BY_VISITOR);
}

static void press(struct exhibit *exhibit, time_us now, enum control control)
{
    exhibit->lit_until[control] = now + LIT_TIME;
    if (control == CONTROL_QUENCH) {
        quench_press(exhibit, now);
    } else if (control == CONTROL_UNDO) {
        if (keep_offers_undo(exhibit) && now >= exhibit->keep.undo.guarded_until)
            change_scene(exhibit, keep_undo(exhibit));
    } else if (control == CONTROL_COLOURING) {
        exhibit->colouring = (exhibit->colouring + 1) % COLOURING_COUNT;
    } else if (control == CONTROL_LANGUAGE) {
        exhibit->chosen_language =
            (exhibit->chosen_language + 1) % (unsigned)exhibit->settings.exhibit_languages.count;
    } else if (control >= CONTROL_TOOL && control < CONTROL_TOOL + TOOL_COUNT) {
        exhibit->tool = control - CONTROL_TOOL;
    } else if (control >= CONTROL_SCENE && control != CONTROL_SCENE + exhibit->chosen.id) {
        keep_for_undo(exhibit, THREAT_LEAVING);
        change_scene(exhibit, control - CONTROL_SCENE);
    }
}

/* A touch or push that only says "I am here" must do nothing else. */
static bool is_answer(const struct exhibit *exhibit, time_us now)
{
    return exhibit->prompt.asking || now < exhibit->answered_until;
}

static enum control control_at(const struct exhibit *exhibit, const struct event *event)
{
    /* On a black screen nobody can aim at a button. */
    if (exhibit_mode(exhibit) == MODE_CLOSED || is_answer(exhibit, event->time))
        return CONTROL_NONE;
    const struct layout *layout = &exhibit->layout;
    const struct point pixel = {event->x * layout->width, event->y * layout->height};
    const struct undo *undo = &exhibit->keep.undo;
    const float slack = -layout->unit;
    if ((undo->presence > 0 || event->time < undo->guarded_until) &&
        rect_holds(rect_inset(layout->undo, slack, slack), pixel))
        return CONTROL_UNDO;
    if (exhibit->results.presence > 0 &&
        rect_holds(layout_results(layout, (float)ease_smooth(undo->presence)), pixel))
        return CONTROL_NONE;
    const struct point place = {event->x, event->y};
    const struct show *show = &exhibit->show;
    const enum control control = layout_hit(layout, place);
    if (control != CONTROL_ATOMS)
        return control;
    const enum control lens =
        lens_hit(&exhibit->lens, &show->sight, layout, show->start.box, place);
    const enum control lid = lid_hit(&show->lid, &show->start, layout, place);
    return lens == CONTROL_ATOMS || lid == CONTROL_LID_SLIDER ? lid : lens;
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
    tend(exhibit, scene_temperature_at_travel(&exhibit->chosen, travel));
    if (travel < 0 || travel > 1) {
        exhibit->overturned = travel > 1 ? 1 : -1;
        exhibit->overturned_until = event->time + OVERTURN_TIME;
    }
    exhibit->lit_until[CONTROL_THERMOMETER] = event->time + LIT_TIME;
}

static void stand(struct exhibit *exhibit, const struct event *event)
{
    if (!admit(exhibit, event, SOURCE_KNOB, knob_stand(&exhibit->knob, event->time, event->x)))
        knob_let_go(&exhibit->knob);
    if (!exhibit->visit.active || !knob_is_held(&exhibit->knob, event->time))
        return;
    tend(exhibit, scene_temperature_at_travel(&exhibit->chosen, event->x));
    exhibit->lit_until[CONTROL_THERMOMETER] = event->time + LIT_TIME;
}

static void push(struct exhibit *exhibit, const struct event *event)
{
    if (!knob_press(&exhibit->knob, event->time) ||
        !admit(exhibit, event, SOURCE_KNOB, INTENT_CERTAIN) || is_answer(exhibit, event->time))
        return;
    const struct scene_list *scenes = &exhibit->settings.exhibit_scenes;
    const enum control next = CONTROL_SCENE + scene_list_after(scenes, exhibit->chosen.id);
    ripples_add(&exhibit->ripples, event->time,
                layout_centre(&exhibit->layout, scenes->count > 1 ? next : CONTROL_THERMOMETER));
    press(exhibit, event->time, next);
}

static void slide(struct exhibit *exhibit, const struct event *event, struct touch_change change)
{
    const double temperature = scene_temperature_at_level(
        &exhibit->chosen, layout_level(&exhibit->layout, change.contact->place));
    if (event->kind == EVENT_TOUCH_DOWN) {
        keep_before_jump(exhibit, temperature);
        set_target(exhibit, temperature);
    } else if (change.intent != INTENT_NONE) {
        tend(exhibit, temperature);
    } else if (event->time - change.contact->anchored < SECONDS(2)) {
        set_target(exhibit, temperature); /* later, a stuck finger's jitter would fight the knob */
    }
}

static void touch(struct exhibit *exhibit, const struct event *event)
{
    const enum control under = control_at(exhibit, event);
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
    if (event->kind == EVENT_TOUCH_DOWN && contact->control != CONTROL_ATOMS)
        ripples_add(&exhibit->ripples, event->time, contact->place);

    if (contact->control == CONTROL_ATOMS) {
        fingers_touch(exhibit, event, &change);
    } else if (contact->control == CONTROL_LENS || contact->control == CONTROL_LENS_RING) {
        lens_touch(&exhibit->lens, &exhibit->layout, event, contact);
    } else if (contact->control == CONTROL_LID || contact->control == CONTROL_LID_SLIDER) {
        lid_touch(&exhibit->show.lid, &exhibit->show.start, &exhibit->layout, event, contact,
                  (size_t)(contact - exhibit->touch.contacts));
    } else if (contact->control == CONTROL_THERMOMETER) {
        slide(exhibit, event, change);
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
        keep_leaving(exhibit);
        keep_forget_scene(exhibit, command->choice);
        exhibit_choose_scene(exhibit, command->choice, CHANGE_WANTED);
        exhibit_restart_scene(exhibit);
        exhibit->fade = 1;
        break;
    case SCRIPT_TEMPERATURE:
        tend(exhibit, command->temperature);
        break;
    case SCRIPT_LID:
        lid_set(&exhibit->show.lid, &exhibit->show.start, command->temperature);
        break;
    case SCRIPT_LANGUAGE:
        exhibit_choose_language(exhibit, command->choice);
        break;
    case SCRIPT_CONTROL:
        press(exhibit, command->time, command->choice);
        break;
    }
}
