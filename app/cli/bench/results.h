/* The findings of `quench bench`, in each of their forms. */
#pragma once

#include "app/cli/bench/capacity.h"
#include "app/cli/bench/curves.h"

struct results {
    struct curves curves;
    struct capacity capacity;
};

/* Each returns false, with the cause logged, on failure. */
bool results_print_table(const struct results *results);
bool results_print_json(const struct results *results);
bool results_plot(const struct results *results, const char *path);
