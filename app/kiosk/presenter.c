#include "app/kiosk/presenter.h"

#include "app/base/log.h"
#include "app/visitor/ui/renderer.h"

#define LOOK_EVERY SECONDS(0.25)
#define SEARCH_EVERY SECONDS(0.5)

void presenter_init(struct presenter *presenter, struct loop *loop, const struct settings *settings,
                    unsigned failed_processes, time_us now)
{
    *presenter = (struct presenter){.loop = loop, .settings = settings};
    recovery_init(&presenter->recovery, failed_processes, now);
}

void presenter_close(struct presenter *presenter)
{
    loop_drop_gpu(presenter->loop);
    g_clear_pointer(&presenter->display, display_close);
    presenter->next_look = 0;
}

static enum frame_result escalate(struct presenter *presenter, time_us now)
{
    static const char *const remedies[] = {
        [REMEDY_REBUILD_GPU] = "rebuilding the GPU's state",
        [REMEDY_CPU_ENGINE] = "moving the physics to the processor",
        [REMEDY_COPY_FRAMES] = "starting afresh in the simplest way",
        [REMEDY_EXIT] = "giving up",
    };
    const struct display *display = presenter->display;
    const struct gpu *gpu = display ? display_gpu(display) : NULL;
    if (gpu && gpu_is_hung(gpu)) {
        log_error("the GPU hangs, and only a new process can let go of it");
        return FRAME_FATAL;
    }
    const bool unplugged = display && display_has_changed(display);
    presenter->uncounted_faults += !unplugged && (!gpu || gpu->status == VK_SUCCESS);
    presenter_close(presenter);
    if (unplugged)
        return FRAME_IDLE;
    const enum remedy remedy = recovery_fault(&presenter->recovery, now);
    log_warning("after a fault, %s", remedies[remedy]);
    return remedy == REMEDY_EXIT ? FRAME_FATAL : FRAME_FAULT;
}

static void follow_size(struct presenter *presenter, VkExtent2D size)
{
    const VkExtent2D picture = renderer_picture_size(presenter->settings, size);
    if (picture.width != presenter->picture.width || picture.height != presenter->picture.height)
        loop_resize(presenter->loop, picture.width, picture.height);
    presenter->picture = picture;
}

/* False on a fault. Finding no screen is none. */
static bool open_display(struct presenter *presenter)
{
    const enum remedy rung = presenter->recovery.rung;
    const enum display_use use = presenter->dark              ? DISPLAY_DARK
                                 : rung >= REMEDY_COPY_FRAMES ? DISPLAY_COPIED_PICTURES
                                                              : DISPLAY_PICTURES;
    presenter->outcome = display_open(presenter->settings, use, &presenter->display);
    if (!presenter->display || presenter->dark)
        return presenter->outcome != DISPLAY_FAILED;
    follow_size(presenter, display_size(presenter->display));
    return loop_attach_gpu(presenter->loop, display_gpu(presenter->display),
                           rung >= REMEDY_CPU_ENGINE);
}

static bool keep_display(struct presenter *presenter, time_us now)
{
    const bool dark =
        loop_state(presenter->loop).mode == MODE_CLOSED && !display_is_window(presenter->settings);
    if (dark != presenter->dark)
        presenter_close(presenter);
    presenter->dark = dark;
    if (now < presenter->next_look)
        return true;
    if (presenter->display && display_has_changed(presenter->display))
        presenter_close(presenter);
    const bool sound = presenter->display || open_display(presenter);
    presenter->next_look = now + (presenter->display ? LOOK_EVERY : SEARCH_EVERY);
    return sound;
}

static enum frame_result run_frame(struct presenter *presenter, time_us now)
{
    const struct gpu_target *target = NULL;
    const bool lit = presenter->display && !presenter->dark;
    if (lit && !display_acquire(presenter->display, &target))
        return FRAME_FAULT;
    if (target)
        follow_size(presenter, target->extent);
    if (!loop_frame(presenter->loop, now, target) ||
        (target && !display_present(presenter->display)))
        return FRAME_FAULT;

    const struct loop_state state = loop_state(presenter->loop);
    if (!lit || state.mode == MODE_CLOSED || (!target && display_is_window(presenter->settings)))
        return FRAME_WAITING;
    return target && state.physics_advanced ? FRAME_SHOWN : FRAME_IDLE;
}

enum frame_result presenter_frame(struct presenter *presenter, time_us now)
{
    const enum frame_result result =
        keep_display(presenter, now) ? run_frame(presenter, now) : FRAME_FAULT;
    if (result == FRAME_FAULT || !recovery_frame(&presenter->recovery, now, result != FRAME_IDLE,
                                                 loop_state(presenter->loop).failures_in_a_row))
        return escalate(presenter, now);
    return result;
}
