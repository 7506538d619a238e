#version 450
/* A rounded rectangle, filled or outlined; discs, rings and lines are cases of it. */

layout(location = 0) in vec2 local;
layout(location = 1) flat in vec4 shape; /* half width, half height, corner radius, outline */
layout(location = 2) flat in vec4 colour;
layout(location = 3) flat in float sharpness;
layout(location = 0) out vec4 result;

void main()
{
    vec2 corner = abs(local) - shape.xy + shape.z;
    float outside = length(max(corner, 0.0)) + min(max(corner.x, corner.y), 0.0) - shape.z;
    outside = shape.w > 0.0 ? abs(outside) - 0.5 * shape.w : outside;
    result = colour * smoothstep(-0.5, 0.5, -outside * sharpness);
}
