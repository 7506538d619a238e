#version 450
/* A texture, texel for pixel. */

layout(set = 0, binding = 0) uniform sampler2D image;
layout(location = 0) in vec2 local;
layout(location = 1) flat in vec4 shape;
layout(location = 2) flat in vec4 colour;
layout(location = 3) flat in float sharpness;
layout(location = 0) out vec4 result;

void main()
{
    result = texelFetch(image, ivec2(local), 0) * colour;
}
