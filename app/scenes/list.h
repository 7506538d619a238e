/* The scenes, in the order of the usage report's columns, so a new one goes last. Each line names
 * the file in this folder that defines `const struct scene_descriptor scene_NAME`. */
#pragma once

// clang-format off
#define SCENE_LIST(SCENE, ...)             \
    SCENE(CRYSTALS, crystals, __VA_ARGS__) \
    SCENE(JAR, jar, __VA_ARGS__)           \
    SCENE(DROPLETS, droplets, __VA_ARGS__) \
    SCENE(BLEND, blend, __VA_ARGS__)       \
    SCENE(SALT, salt, __VA_ARGS__)         \
    SCENE(WATER, water, __VA_ARGS__)
// clang-format on
