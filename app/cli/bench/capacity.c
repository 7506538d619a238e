#include "app/cli/bench/capacity.h"

#include <math.h>

#include "app/cli/bench/timing.h"
#include "app/loop/loop.h"
#include "app/physics/system.h"
#include "app/settings/settings.h"
#include "gpu/offscreen.h"

#define MOST_TRIES 7
#define MOST_GROWTH 20
#define CLOSE_ENOUGH 1.08

struct probe {
    struct loop *loop;
    const struct gpu_target *target;
    time_us now, frame;
};

static bool run_frames(void *context, uint32_t frames)
{
    struct probe *probe = context;
    for (uint32_t i = 0; i < frames; i++)
        if (loop_frame(probe->loop, probe->now += probe->frame, probe->target) != FAULT_NONE)
            return false;
    return true;
}

/* The time that a frame takes over the time that it may take; NAN on failure. */
static double try_atoms(struct capacity *capacity, struct gpu *gpu, const struct gpu_target *target,
                        uint32_t atoms, double seconds)
{
    struct settings settings;
    settings_defaults(&settings);
    settings.simulation_atoms = (int)atoms;
    struct probe probe = {.target = target, .frame = SECONDS(1 / capacity->frame_rate)};
    probe.loop = loop_create(&(struct loop_options){&settings, gpu, capacity->width,
                                                    capacity->height, .virtual_pace = true});
    if (!probe.loop)
        return NAN;
    const double load = time_steps(run_frames, &probe, 2, seconds) / (double)probe.frame;
    const struct loop_state state = loop_state(probe.loop);
    if (load <= 1 && state.atoms > capacity->atoms) {
        capacity->atoms = state.atoms;
        capacity->engine = state.engine;
    }
    loop_destroy(probe.loop);
    return load;
}

bool capacity_measure(struct capacity *capacity, struct gpu *gpu, double seconds)
{
    const time_us deadline = time_now() + SECONDS(seconds);
    struct gpu_offscreen *offscreen = gpu_offscreen_create(gpu, capacity->width, capacity->height);
    if (!offscreen)
        return false;
    struct settings usual;
    settings_defaults(&usual);
    double atoms = usual.scene[usual.exhibit_scene].atoms;
    double enough = FEWEST_ATOMS - 1;
    double too_many = MAX_ATOMS + 1;
    double load = 0;
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        load = try_atoms(capacity, gpu, gpu_offscreen_target(offscreen), (uint32_t)atoms,
                         seconds / (2 * MOST_TRIES));
        *(load <= 1 ? &enough : &too_many) = atoms;
        if (isnan(load) || too_many < CLOSE_ENOUGH * enough || time_now() > deadline)
            break;
        /* Part of a frame's cost is fixed, so overshoot a little; once bracketed, bisect. */
        atoms = floor(atoms * fmin(pow(load, -1.2), MOST_GROWTH) * (load <= 1 ? 1.05 : 0.95));
        atoms = CLAMP(atoms, FEWEST_ATOMS, MAX_ATOMS);
        if (atoms <= enough || atoms >= too_many)
            atoms = round(sqrt(enough * too_many));
    }
    gpu_offscreen_destroy(offscreen);
    return !isnan(load);
}
