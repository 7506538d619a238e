#include "tests/support/still.h"

#include <math.h>

#include "app/loop/tagger.h"
#include "app/physics/cpu/engine.h"
#include "app/visitor/exhibit/layout.h"
#include "app/visitor/exhibit/scene.h"

enum { STEPS_A_FRAME = 16, MOST_ATOMS = 20000 };

static void fill_plot(struct plot *plot, enum plot_kind kind)
{
    *plot = (struct plot){.kind = kind, .count = PLOT_POINTS};
    for (int i = 0; i < PLOT_POINTS; i++) {
        const float x = (float)i / (PLOT_POINTS - 1);
        plot->points[i] = (struct point){x, 0.48f + 0.38f * tanhf(9 * x - 3)};
    }
}

static bool simulate(struct still *still, const struct scene *scene, struct tagger *tagger)
{
    struct view *view = &still->view;
    const double target = scene->settings.quench_temperature;
    for (int frame = 0; frame < TRAIL_POINTS; frame++) {
        struct drive drive = scene_drive(scene, target, engine_stats(still->engine)->heat);
        drive.sprite_smoothing = 0.8;
        struct tag tag;
        if (!engine_run(still->engine, &drive, STEPS_A_FRAME) || !tagger_update(tagger, &tag))
            return false;
        magnifier_follow(&view->magnifier, view->box, &tag, 1.0 / 60);
    }
    view->level = (float)scene_level(scene, engine_stats(still->engine)->heat);
    view->target_level = (float)scene_level(scene, target);
    return true;
}

bool still_init(struct still *still, const struct settings *settings, enum scene_id id,
                unsigned width, unsigned height)
{
    const struct scene scene = scene_get(settings, id);
    const struct layout layout = layout_make(settings, width, height, 0);
    const struct scene_start start =
        scene_plan_start(&scene, layout_box_shape(&layout, scene.settings.walls),
                         fmin((double)MOST_ATOMS / scene.settings.atoms, 1));
    struct system system = scene_start_atoms(&start);
    *still = (struct still){
        .engine = cpu_engine_create(&(struct engine_setup){.system = &system,
                                                           .dt = start.substance->time_step,
                                                           .gravity = start.gravity,
                                                           .threads = 1}),
        .view = {.mode = MODE_VISITOR,
                 .calm = settings->exhibit_calm,
                 .scene = id,
                 .chosen_scene = id,
                 .box = start.box,
                 .atom_count = start.atoms,
                 .fade = 1,
                 .colouring = scene.settings.colouring,
                 .top_speed = scene_top_speed(&scene),
                 .caption = CAPTION_INVITE,
                 .caption_number = 37,
                 .grains = 37,
                 .tool = settings->touch_tool},
    };
    system_finish(&system);
    fill_plot(&still->view.plot, scene.descriptor->picture.plot);
    struct tagger *tagger = still->engine ? tagger_create(still->engine, &start) : NULL;
    const bool simulated = tagger && simulate(still, &scene, tagger);
    tagger_destroy(tagger);
    return simulated;
}

void still_finish(struct still *still)
{
    engine_destroy(g_steal_pointer(&still->engine));
}
