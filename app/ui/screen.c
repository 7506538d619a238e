#include "app/ui/screen.h"

#include <math.h>

#include "app/ui/logo.h"
#include "app/ui/parts.h"
#include "app/ui/screen_probe.h"
#include "app/ui/text.h"

#define DRIFT_UNITS 0.6f

struct screen {
    struct settings settings;
    struct canvas canvas;
    struct language *languages[LIST_MAX_WORDS], *second_language;
    VkExtent2D size; /* of the picture that the panels were painted for */
};

struct screen *screen_create(struct gpu *gpu, const struct settings *settings)
{
    struct gpu_draw *draw = gpu_draw_create(gpu);
    if (!draw)
        return NULL;
    struct screen *screen = g_new0(struct screen, 1);
    canvas_init(&screen->canvas, draw);
    screen->canvas.settings = &screen->settings;
    screen_configure(screen, settings);
    return screen;
}

static void close_files(struct screen *screen)
{
    for (int i = 0; i < LIST_MAX_WORDS; i++)
        g_clear_pointer(&screen->languages[i], language_close);
    g_clear_pointer(&screen->second_language, language_close);
    g_clear_pointer(&screen->canvas.logo, cairo_surface_destroy);
}

void screen_destroy(struct screen *screen)
{
    if (!screen)
        return;
    gpu_draw_destroy(screen->canvas.draw);
    canvas_finish(&screen->canvas);
    close_files(screen);
    g_free(screen);
}

static struct language *open_language(struct screen *screen, const char *code)
{
    struct language *language = language_open(code, screen->settings.exhibit_translations);
    text_load_fonts(&screen->canvas, language);
    return language;
}

void screen_configure(struct screen *screen, const struct settings *settings)
{
    close_files(screen);
    screen->settings = *settings;
    screen->size = (VkExtent2D){0};

    for (int i = 0; i < settings->exhibit_languages.count; i++)
        screen->languages[i] = open_language(screen, settings->exhibit_languages.words[i]);
    if (*settings->exhibit_second_language)
        screen->second_language = open_language(screen, settings->exhibit_second_language);
    g_autofree char *problem = NULL; /* told when the settings were read */
    if (*settings->exhibit_logo)
        screen->canvas.logo = logo_read(settings->exhibit_logo, &problem);
}

VkExtent2D screen_picture_size(const struct settings *settings, VkExtent2D target)
{
    return settings->display_rotation % 2 ? (VkExtent2D){target.height, target.width} : target;
}

bool screen_take_atoms(struct screen *screen, struct engine *engine)
{
    return gpu_draw_take_sprites(screen->canvas.draw, engine);
}

/* A visitor who picks the second language gets the first beneath it. */
static const struct language *choose_second(const struct screen *screen,
                                            const struct language *chosen)
{
    const struct language *candidates[] = {screen->second_language, screen->languages[0]};
    for (int i = 0; i < 2 && screen->second_language; i++)
        if (g_ascii_strcasecmp(language_code(candidates[i]), language_code(chosen)) != 0)
            return candidates[i];
    return NULL;
}

/* Whole pixels, so that text stays sharp, on a path that takes hours to repeat. */
static struct point drift(const struct canvas *canvas)
{
    const double minutes = time_seconds(canvas->view->time) / 60;
    const float reach = canvas->settings->display_drift ? canvas_units(canvas, DRIFT_UNITS) : 0;
    return (struct point){roundf(reach * (float)sin(minutes / 1.7)),
                          roundf(reach * (float)sin(minutes / 2.9))};
}

static void set_view(struct screen *screen, const struct view *view)
{
    struct canvas *canvas = &screen->canvas;
    const unsigned count = (unsigned)screen->settings.exhibit_languages.count;
    const unsigned language = view->language % count;
    canvas->view = view;
    canvas->layout =
        layout_make(&screen->settings, screen->size.width, screen->size.height, language);
    canvas->language = screen->languages[language];
    canvas->next_language = screen->languages[(language + 1) % count];
    canvas->second_language = choose_second(screen, canvas->language);
    canvas->shift = view->page ? (struct point){0} : drift(canvas);
}

static void draw_view(struct canvas *canvas)
{
    const struct view *view = canvas->view;
    if (view->page) {
        staff_draw_page(canvas, view->page);
        return;
    }
    if (view->mode != MODE_CLOSED) {
        if (view->box.width > 0 && view->box.height > 0)
            stage_draw(canvas);
        caption_draw(canvas);
        header_draw(canvas);
        console_draw(canvas);
    }
    if (view->notice)
        staff_draw_notice(canvas, view->notice);
}

bool screen_draw(struct screen *screen, const struct view *view, const struct gpu_target *target)
{
    struct canvas *canvas = &screen->canvas;
    if (!gpu_draw_begin(canvas->draw, target, screen->settings.display_rotation,
                        view->mode == MODE_CLOSED ? RGB(0) : THEME_NIGHT))
        return false;
    const VkExtent2D size = screen_picture_size(&screen->settings, target->extent);
    if (size.width != screen->size.width || size.height != screen->size.height) {
        screen->size = size;
        canvas_forget(canvas);
    }
    set_view(screen, view);
    draw_view(canvas);
    return gpu_draw_submit(canvas->draw);
}

bool screen_wait(struct screen *screen)
{
    return gpu_draw_wait(screen->canvas.draw);
}

void screen_listen(struct screen *screen, text_listener *listener, void *context)
{
    screen->canvas.listener = listener;
    screen->canvas.listener_context = context;
}

struct gpu_draw_cost screen_cost(const struct screen *screen)
{
    return gpu_draw_cost(screen->canvas.draw);
}
