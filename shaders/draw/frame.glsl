#include "shaders/draw/records.h"

layout(push_constant) uniform Push
{
    draw_frame frame;
    draw_atoms atoms;
};

vec2 turn(vec2 v, vec2 by)
{
    return vec2(v.x * by.x - v.y * by.y, v.x * by.y + v.y * by.x);
}

vec2 turned(vec2 v)
{
    return turn(v, vec2(frame.turn_cos, frame.turn_sin));
}

vec2 on_target(vec2 in_picture)
{
    return vec2(frame.origin_x, frame.origin_y) + turned(in_picture);
}

vec2 target_size()
{
    return vec2(frame.target_width, frame.target_height);
}

vec4 clip_position(vec2 pixel)
{
    return vec4(pixel / target_size() * 2.0 - 1.0, 0.0, 1.0);
}

/* 1 within the magnifier and 0 outside, with a smooth edge. */
float inside_lens(vec2 pixel)
{
    return clamp(atoms.lens - distance(pixel, on_target(vec2(atoms.x, atoms.y))), 0.0, 1.0);
}
