#version 450
/* One instance for each struct gpu_quad. */
#include "shaders/draw/frame.glsl"

layout(location = 0) in vec4 pose; /* origin, then the direction of the x axis */
layout(location = 1) in vec4 bounds;
layout(location = 2) in vec4 quad_shape;
layout(location = 3) in vec4 quad_colour;
layout(location = 4) in float quad_softness;
layout(location = 0) out vec2 local;
layout(location = 1) flat out vec4 shape;
layout(location = 2) flat out vec4 colour;
layout(location = 3) flat out float sharpness;

void main()
{
    local = vec2((gl_VertexIndex & 1) == 0 ? bounds.x : bounds.z,
                 (gl_VertexIndex & 2) == 0 ? bounds.y : bounds.w);
    shape = quad_shape;
    colour = vec4(quad_colour.rgb, 1.0) * quad_colour.a;
    sharpness = 1.0 / max(quad_softness, 1.0);
    gl_Position = clip_position(on_target(pose.xy + turn(local, pose.zw)));
}
