#include "app/cli/proof/proof.h"

#include <errno.h>
#include <stdio.h>

#include "app/base/log.h"
#include "app/cli/proof/still.h"
#include "app/visitor/ui/renderer_probe.h"
#include "app/visitor/ui/review.h"
#include "app/visitor/ui/shot.h"

struct proof {
    const struct proof_options *options;
    struct renderer *renderer;
    struct gpu_offscreen *image;
    GHashTable *printed;
    unsigned screens, faults;
};

/* Takes the line, which is freed with the proof. */
static void print_once(struct proof *proof, char *line, bool is_fault)
{
    if (!g_hash_table_contains(proof->printed, line)) {
        puts(line);
        proof->faults += is_fault;
    }
    g_hash_table_add(proof->printed, line);
}

static void hear_remark(void *context, const struct remark *remark)
{
    static const char *const names[] = {
        [REMARK_UNTRANSLATED] = "untranslated",   [REMARK_SAME_WORD] = "note: same as English",
        [REMARK_AS_TYPED] = "note: untranslated", [REMARK_NEW] = "note: new",
        [REMARK_RETIRED] = "note: retired",
    };
    if (remark->kind == REMARK_MISTAKE) /* told when the settings were read */
        return;
    g_autofree char *place = remark->place ? g_strdup_printf(" (%s)", remark->place) : g_strdup("");
    print_once(
        context,
        g_strdup_printf("%s: %s: %s%s", remark->code, names[remark->kind], remark->text, place),
        remark->kind == REMARK_UNTRANSLATED);
}

static void hear_text(void *context, const struct text_report *report)
{
    static const struct {
        enum text_fault fault;
        const char *name;
    } names[] = {{TEXT_OVERFLOW, "overflow"},
                 {TEXT_MISSING_GLYPHS, "missing glyphs"},
                 {TEXT_UNTRANSLATED, "untranslated"}};
    struct proof *proof = context;
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        if (!(report->faults & names[i].fault))
            continue;
        char *line = g_strdup_printf("%s: %s: %s", report->language, names[i].name, report->text);
        print_once(proof, line, true);
    }
}

static enum plot_kind plot_for(enum caption caption)
{
    switch (caption) {
    case CAPTION_SOLID:
    case CAPTION_MELTING:
    case CAPTION_LIQUID:
    case CAPTION_RAIN:
        return PLOT_HEATING;
    case CAPTION_BOILING:
    case CAPTION_GAS:
    case CAPTION_CONDENSING:
        return PLOT_CONDENSED;
    default:
        return PLOT_CRYSTALLINE;
    }
}

/* The first scene whose plot suits the caption, or else the first of all. */
static enum scene_id scene_for(enum caption caption)
{
    for (enum scene_id scene = 0; scene < SCENE_COUNT; scene++)
        if (scene_descriptors[scene]->picture.plot == plot_for(caption))
            return scene;
    return 0;
}

/* Between them the captions' screens show every phase word and every legend. */
static void dress(struct view *view, enum caption caption)
{
    static const enum phase phases[CAPTION_COUNT] = {
        [CAPTION_MELTING] = PHASE_MELTING,       [CAPTION_LIQUID] = PHASE_LIQUID,
        [CAPTION_BOILING] = PHASE_BOILING,       [CAPTION_GAS] = PHASE_GAS,
        [CAPTION_CONDENSING] = PHASE_CONDENSING, [CAPTION_RAIN] = PHASE_CONDENSING,
        [CAPTION_FREEZING] = PHASE_FREEZING,
    };
    static const enum scene_colouring colourings[CAPTION_COUNT] = {
        [CAPTION_BOILING] = COLOURING_SPEED,
        [CAPTION_GAS] = COLOURING_SPEED,
        [CAPTION_CONDENSING] = COLOURING_DENSITY,
    };
    view->caption = caption;
    view->phase = phases[caption];
    view->colouring = colourings[caption];
    view->time = SECONDS(caption); /* a low legend shows its entries in turn */
    view->finger_count = caption == CAPTION_TOUCH;
    view->fingers[0] = (struct view_finger){
        {0.3f, 0.45f}, (float)view->box.height / 12, 1, true, view->tool, {0.3f, 0.45f}};
}

static bool draw(struct proof *proof, const struct view *view)
{
    return renderer_draw(proof->renderer, view, gpu_offscreen_target(proof->image));
}

/* These numbers reach every plural form of every language that gettext knows, and the widest. */
static bool try_numbers(struct proof *proof, struct view view)
{
    static const unsigned numbers[] = {0, 1, 2, 3, 5, 7, 11, 21, 100, 888};
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++) {
        view.grains = view.caption_number = numbers[i];
        if (!draw(proof, &view))
            return false;
    }
    return true;
}

static bool prove_screen(struct proof *proof, const struct still *still, unsigned language,
                         enum caption caption)
{
    const struct proof_options *options = proof->options;
    struct view view = still->view;
    view.language = language;
    dress(&view, caption);
    proof->screens++;
    const bool counts = caption == CAPTION_CRYSTALS || caption == CAPTION_YOU_MADE;
    if (!renderer_take_atoms(proof->renderer, NULL) || (counts && !try_numbers(proof, view)))
        return false;
    if (!options->out)
        return draw(proof, &view);
    g_autofree char *name =
        g_strdup_printf("%s-%02d-%s.png", options->settings->exhibit_languages.words[language],
                        caption, caption_names[caption]);
    g_autofree char *path = g_build_filename(options->out, g_strdelimit(name, "/", '_'), NULL);
    return renderer_take_atoms(proof->renderer, still->engine) && draw(proof, &view) &&
           shot_save(proof->image, path);
}

static bool prove_scene(struct proof *proof, enum scene_id scene)
{
    const struct proof_options *options = proof->options;
    const VkExtent2D size =
        renderer_picture_size(options->settings, (VkExtent2D){options->width, options->height});
    struct still still;
    bool done = still_init(&still, options->settings, scene, size.width, size.height);
    for (int language = 0; language < options->settings->exhibit_languages.count; language++)
        for (enum caption caption = CAPTION_INVITE; caption < CAPTION_COUNT; caption++)
            if (done && scene_for(caption) == scene)
                done = prove_screen(proof, &still, (unsigned)language, caption);
    still_finish(&still);
    return done;
}

static bool prove(struct proof *proof)
{
    review_languages(proof->options->settings, hear_remark, proof);
    renderer_listen(proof->renderer, hear_text, proof);
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        if (!prove_scene(proof, (enum scene_id)scene))
            return false;
    const unsigned faults = proof->faults + proof->options->mistakes;
    printf("screens: %u, languages: %d, faults: %u\n", proof->screens,
           proof->options->settings->exhibit_languages.count, faults);
    return faults == 0;
}

bool proof_run(const struct proof_options *options)
{
    if (options->out && g_mkdir_with_parents(options->out, 0777) != 0) {
        log_error("cannot make the folder %s: %s", options->out, g_strerror(errno));
        return false;
    }
    struct gpu *gpu = gpu_create(NULL);
    if (!gpu)
        return false;
    struct proof proof = {
        .options = options,
        .renderer = renderer_create(gpu, options->settings),
        .image = gpu_offscreen_create(gpu, options->width, options->height),
        .printed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    const bool passed = proof.renderer && proof.image && prove(&proof);
    g_hash_table_unref(proof.printed);
    renderer_destroy(proof.renderer);
    gpu_offscreen_destroy(proof.image);
    gpu_destroy(gpu);
    return passed;
}
