/* The passing of time: modes, the tour, and changes of scene. */
#include "app/visitor/exhibit/state.h"

#include "app/physics/random.h"
#include "app/visitor/exhibit/commentary.h"
#include "app/visitor/exhibit/ease.h"
#include "app/visitor/exhibit/fingers.h"
#include "app/visitor/exhibit/keep.h"

#define FADE_OUT_SECONDS 0.25
#define FADE_IN_SECONDS 0.5
/* Between changes of much of the screen at once, which must not add up to flashing. */
#define FLASH_HOLD SECONDS(0.45)
#define ANSWER_TIME SECONDS(0.6) /* a slap is many fingers, and a hurried answer two taps */
#define SHAPE_TOLERANCE 0.03
#define RESHAPE_SECONDS 0.4 /* lets a window that is being dragged come to rest */

static struct scene_start plan_start(const struct exhibit *exhibit, const struct scene *scene)
{
    const bool adapts = exhibit->settings.simulation_atoms == SETTING_AUTO;
    return scene_plan_start(scene, layout_box_shape(&exhibit->layout, scene->settings.walls),
                            adapts ? sizing_size(&exhibit->sizing[scene->id]) : 1);
}

void exhibit_choose_scene(struct exhibit *exhibit, enum scene_id scene, enum change why)
{
    exhibit->chosen = scene_get(&exhibit->settings, scene);
    const struct kept *left = &exhibit->keep.left[scene];
    const bool stays = why == CHANGE_BY_VISITOR && scene == exhibit->show.scene.id;
    const struct show *before = left->snapshot.id ? &left->show : stays ? &exhibit->show : NULL;
    exhibit->target = scene_clamp(
        &exhibit->chosen, before ? before->target : exhibit->chosen.descriptor->start.target);
    exhibit->quench = (struct quench){0};
    exhibit->change = why;
}

static struct layout layout_in(const struct exhibit *exhibit, unsigned language)
{
    return layout_make(&exhibit->settings, (unsigned)exhibit->layout.width,
                       (unsigned)exhibit->layout.height, language);
}

void exhibit_choose_language(struct exhibit *exhibit, unsigned language)
{
    const bool offered = language < (unsigned)exhibit->settings.exhibit_languages.count;
    exhibit->language = exhibit->chosen_language = offered ? language : 0;
    exhibit->layout = layout_in(exhibit, exhibit->language);
}

void exhibit_restart_scene(struct exhibit *exhibit)
{
    struct show *show = &exhibit->show;
    if (show->start.serial == 0 || show->scene.id != exhibit->chosen.id)
        exhibit->colouring = exhibit->shown_colouring = exhibit->chosen.settings.colouring;
    struct scene_start start = plan_start(exhibit, &exhibit->chosen);
    start.serial = show->start.serial + 1;
    start.seed = random_mix(exhibit->seed) + start.serial;
    *show = (struct show){.scene = exhibit->chosen, .start = start, .target = exhibit->target};

    history_restart(&exhibit->history, show->scene.descriptor->picture.plot);
    visit_change_atoms(&exhibit->visit);
    keep_returning(exhibit);
    show->sight = (struct sight){0}; /* atoms that come back are tagged afresh too */
    exhibit->tour = (struct tour){0};
    exhibit->change = CHANGE_NONE;
    exhibit->arriving = true;
    exhibit->fade = 0;
    exhibit->misshapen_seconds = 0;
}

void exhibit_lose_snapshot(struct exhibit *exhibit, uint64_t id)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        if (exhibit->keep.left[scene].snapshot.id == id)
            exhibit->keep.left[scene].snapshot.id = 0;
    if (exhibit->keep.undo.kept.snapshot.id == id)
        exhibit->keep.undo = (struct undo){0};
    for (int cooling = 0; cooling < COOLING_COUNT; cooling++)
        if (exhibit->results.cards[cooling].snapshot.id == id)
            exhibit->results.cards[cooling].snapshot.id = 0;
    if (exhibit->show.start.snapshot.id == id)
        exhibit_restart_scene(exhibit);
}

struct exhibit *exhibit_create(const struct settings *settings, uint32_t width, uint32_t height,
                               uint64_t seed, time_us now)
{
    struct exhibit *exhibit = g_new0(struct exhibit, 1);
    exhibit->settings = *settings;
    exhibit->layout = layout_make(settings, width, height, 0);
    exhibit->seed = seed;
    exhibit->started = exhibit->now = now;
    exhibit->open = true;
    exhibit->tool = settings->touch_tool;
    exhibit_choose_scene(exhibit, settings->exhibit_scene, CHANGE_WANTED);
    exhibit_restart_scene(exhibit);
    exhibit->fade = 1;
    return exhibit;
}

void exhibit_advise_size(struct exhibit *exhibit, double share)
{
    if (exhibit->settings.simulation_atoms == SETTING_AUTO && !exhibit->visit.active &&
        sizing_advise(&exhibit->sizing[exhibit->show.scene.id], share))
        exhibit_restart_scene(exhibit);
}

void exhibit_destroy(struct exhibit *exhibit)
{
    g_free(exhibit);
}

static bool same_make_up(const struct scene_settings *a, const struct scene_settings *b)
{
    return a->atoms == b->atoms && a->density == b->density && a->gravity == b->gravity;
}

void exhibit_configure(struct exhibit *exhibit, const struct settings *settings, uint32_t width,
                       uint32_t height)
{
    const bool new_home = settings->exhibit_scene != exhibit->settings.exhibit_scene;
    if (settings->touch_tool != exhibit->settings.touch_tool)
        exhibit->tool = settings->touch_tool;
    const double shape = layout_box_shape(&exhibit->layout, false);
    exhibit->layout = layout_make(settings, width, height, 0);
    const bool reshaped =
        fabs(layout_box_shape(&exhibit->layout, false) / shape - 1) >= SHAPE_TOLERANCE;
    for (int id = 0; id < SCENE_COUNT; id++) {
        const struct scene before = scene_get(&exhibit->settings, (enum scene_id)id);
        const struct scene after = scene_get(settings, (enum scene_id)id);
        if (reshaped || !same_make_up(&before.settings, &after.settings))
            keep_forget_scene(exhibit, (enum scene_id)id);
    }
    exhibit->settings = *settings;
    exhibit_choose_language(exhibit, exhibit->language);

    struct show *show = &exhibit->show;
    const struct scene scene = scene_get(settings, show->scene.id);
    if (!same_make_up(&scene.settings, &show->scene.settings))
        exhibit->change = CHANGE_WANTED;
    if (scene.settings.colouring != show->scene.settings.colouring)
        exhibit->colouring = scene.settings.colouring;
    show->scene = scene;
    exhibit->chosen = scene_get(settings, exhibit->chosen.id);
    exhibit->target = scene_clamp(&exhibit->chosen, exhibit->target);
    if (new_home && !exhibit->visit.active)
        exhibit_choose_scene(exhibit, settings->exhibit_scene, CHANGE_WANTED);
}

const struct scene_start *exhibit_scene_start(const struct exhibit *exhibit)
{
    return &exhibit->show.start;
}

/* The next visitor finds the first language and tool, and the scene's own colours. */
static void after_visit(struct exhibit *exhibit)
{
    keep_forget(exhibit);
    exhibit->results = (struct results){0};
    exhibit->quench = (struct quench){0};
    exhibit->prompt = (struct prompt){0};
    exhibit_choose_language(exhibit, 0);
    exhibit->colouring = exhibit->show.scene.settings.colouring;
    exhibit->tool = exhibit->settings.touch_tool;
    touch_drop_still(&exhibit->touch, INT64_MAX);
}

void exhibit_end_session(struct exhibit *exhibit)
{
    if (!exhibit->visit.active)
        return;
    visit_end(&exhibit->visit);
    after_visit(exhibit);
    exhibit->tour = tour_resume(exhibit->show.scene.id);
}

const struct session *exhibit_running_session(const struct exhibit *exhibit)
{
    return exhibit->visit.certain ? &exhibit->visit.session : NULL;
}

bool exhibit_take_session(struct exhibit *exhibit, struct session *session)
{
    const bool finished = exhibit->visit.has_finished;
    if (finished)
        *session = exhibit->visit.finished;
    exhibit->visit.has_finished = false;
    return finished;
}

void exhibit_notice(struct exhibit *exhibit, time_us now, enum source source, enum intent intent)
{
    struct visit *visit = &exhibit->visit;
    const bool was_active = visit->active;
    visit_input(visit, now, source, intent);
    if (intent == INTENT_POSSIBLE || intent == INTENT_CERTAIN) {
        if (exhibit->prompt.asking)
            exhibit->answered_until = now + ANSWER_TIME;
        exhibit->prompt = (struct prompt){0};
    }
    if (was_active && !visit->active)
        after_visit(exhibit);
    if (visit->active && exhibit->change == CHANGE_BY_TOUR) {
        exhibit->change = CHANGE_NONE;
        exhibit->chosen = exhibit->show.scene;
        exhibit->target = exhibit->show.target;
    }
    if (intent == INTENT_CERTAIN && !exhibit->open)
        exhibit->awake_until = now + SECONDS(exhibit->settings.attract_wake_minutes * 60);
}

void exhibit_set_open(struct exhibit *exhibit, bool open)
{
    exhibit->open = open;
}

void exhibit_set_setup(struct exhibit *exhibit, bool setup)
{
    if (setup)
        exhibit_end_session(exhibit);
    exhibit->setup = setup;
}

unsigned exhibit_runaways(const struct exhibit *exhibit)
{
    return exhibit->known_runaways;
}

/* The visit and the waking that a new runaway caused end with it, unless a person had a part. */
static void watch_for_runaways(struct exhibit *exhibit)
{
    runaways_rest(&exhibit->runaways, exhibit->now, exhibit->open);
    const unsigned runaways = runaways_list(&exhibit->runaways);
    if (runaways & ~exhibit->known_runaways) {
        const struct settings *settings = &exhibit->settings;
        const time_us person = runaways_last_person(&exhibit->runaways);
        exhibit->awake_until = person ? person + SECONDS(settings->attract_wake_minutes * 60) : 0;
        if (exhibit->now - person >= SECONDS(settings->attract_idle_seconds))
            exhibit_end_session(exhibit);
    }
    exhibit->known_runaways = runaways;
}

static void watch_for_idleness(struct exhibit *exhibit)
{
    const struct settings *settings = &exhibit->settings;
    if (touch_drop_still(&exhibit->touch, exhibit->now - SECONDS(settings->touch_stuck_seconds)))
        exhibit_notice(exhibit, exhibit->now, SOURCE_TOUCH, INTENT_FAULT);
    if (exhibit->visit.active &&
        !prompt_follow(&exhibit->prompt, settings, &exhibit->show.story.challenge,
                       exhibit->now - exhibit->visit.last_input))
        exhibit_end_session(exhibit);
}

/* The tour keeps the atoms' time, so on a slow computer every act still comes to its point. */
static void run_tour(struct exhibit *exhibit, double seconds, const struct sample *sample)
{
    struct show *show = &exhibit->show;
    const enum scene_id scene = show->scene.id;
    struct sizing *sizing = &exhibit->sizing[scene];
    const bool adapts = exhibit->settings.simulation_atoms == SETTING_AUTO;
    if (sample && adapts && !exhibit->arriving)
        sizing_watch(sizing, seconds, sample->pace_ratio, sample->strained);

    const double slowdown = exhibit_slowdown(exhibit) * (sample ? sample->pace_ratio : 1);
    const bool goes_on = tour_advance(&exhibit->tour, scene, seconds * slowdown);
    show->cue = tour_cue(&exhibit->tour, &show->scene);
    exhibit->target = show->target = show->cue.temperature;

    if (!goes_on) {
        const struct settings *settings = &exhibit->settings;
        const enum scene_id next = (scene + 1) % SCENE_COUNT;
        exhibit_choose_scene(exhibit, settings->attract_tour ? next : settings->exhibit_scene,
                             CHANGE_BY_TOUR);
    } else if (sizing_is_urgent(sizing)) {
        exhibit_choose_scene(exhibit, scene, CHANGE_BY_TOUR);
    }
}

static void watch_shape(struct exhibit *exhibit, double seconds)
{
    const struct box box = exhibit->show.start.box;
    const struct box wanted = plan_start(exhibit, &exhibit->show.scene).box;
    const bool fits =
        fabs(box.width / box.height * wanted.height / wanted.width - 1) < SHAPE_TOLERANCE;
    exhibit->misshapen_seconds = fits ? 0 : exhibit->misshapen_seconds + seconds;
    if (exhibit->misshapen_seconds > RESHAPE_SECONDS && exhibit->change == CHANGE_NONE)
        exhibit->change = CHANGE_WANTED;
}

/* A fade in always ends before the next fade out, so no pressing of buttons makes it flicker. */
static void run_transition(struct exhibit *exhibit, double seconds)
{
    const double slowed = exhibit->settings.exhibit_calm ? seconds / 2 : seconds;
    if (exhibit->arriving || exhibit->change == CHANGE_NONE) {
        exhibit->fade = ease_clamp(exhibit->fade + slowed / FADE_IN_SECONDS);
        exhibit->arriving = exhibit->fade < 1;
        return;
    }
    exhibit->fade = ease_clamp(exhibit->fade - slowed / FADE_OUT_SECONDS);
    if (exhibit->fade > 0)
        return;
    if (!exhibit->visit.active)
        sizing_revise(&exhibit->sizing[exhibit->show.scene.id]);
    if (exhibit->change == CHANGE_BY_VISITOR)
        keep_leaving(exhibit);
    exhibit_restart_scene(exhibit);
}

/* A new colouring changes every atom, and a language that is read the other way mirrors the
 * layout. Either waits its turn if one has just happened. */
static void follow_choices(struct exhibit *exhibit)
{
    const bool held = exhibit->now < exhibit->looks_held_until;
    const bool was_mirrored = exhibit->layout.mirrored;
    const bool recolours = !held && exhibit->shown_colouring != exhibit->colouring;
    if (recolours)
        exhibit->shown_colouring = exhibit->colouring;
    if (exhibit->chosen_language != exhibit->language &&
        (!held || layout_in(exhibit, exhibit->chosen_language).mirrored == was_mirrored))
        exhibit_choose_language(exhibit, exhibit->chosen_language);
    if (recolours || exhibit->layout.mirrored != was_mirrored)
        exhibit->looks_held_until = exhibit->now + FLASH_HOLD;
}

void exhibit_observe(struct exhibit *exhibit, const struct sample *sample)
{
    exhibit->show.cue = tour_cue(&exhibit->tour, &exhibit->show.scene);
    commentary_follow(exhibit, sample, 0);
}

void exhibit_tick(struct exhibit *exhibit, time_us now, const struct sample *sample)
{
    const double seconds = fmin(time_seconds(now - exhibit->now), LONGEST_FRAME);
    exhibit->now = now;
    watch_for_runaways(exhibit);
    watch_for_idleness(exhibit);
    if (exhibit_mode(exhibit) == MODE_CLOSED)
        return;

    if (!exhibit->visit.active && exhibit->change == CHANGE_NONE)
        run_tour(exhibit, seconds, sample);
    quench_follow(exhibit, seconds * (sample ? sample->pace_ratio : 1));
    if (exhibit->change == CHANGE_NONE)
        exhibit->show.target = exhibit->target;
    follow_choices(exhibit);
    if (sample)
        commentary_follow(exhibit, sample, seconds);
    results_follow(exhibit, seconds);
    keep_follow(exhibit, seconds);
    watch_shape(exhibit, seconds);
    run_transition(exhibit, seconds);
    fingers_follow(exhibit, sample ? seconds * exhibit_slowdown(exhibit) * sample->pace_ratio : 0);
}
