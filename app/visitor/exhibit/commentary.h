/* Carries each measurement to all that is said of it: gauge, plot, story and caption. */
#pragma once

#include "app/visitor/exhibit/state.h"

void commentary_follow(struct exhibit *exhibit, const struct sample *sample, double seconds);
