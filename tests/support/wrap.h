/* For tests that are linked with --wrap=NAME. */
#pragma once

/* Heads the function that the program calls in place of `name`. REAL_CALL(name) is the original. */
#define WRAP(type, name, parameters) \
    type __real_##name parameters;   \
    type __wrap_##name parameters;   \
    type __wrap_##name parameters
#define REAL_CALL(name) __real_##name
