/* Defines the table KERNELS, called KERNELS_NAME, for vectors of LANES numbers. */
#pragma once

#include "app/physics/cpu/kernel_measure.h"
#include "app/physics/cpu/kernel_plan.h"
#include "app/physics/cpu/kernel_step.h"
#include "app/physics/cpu/kernel_water.h"

static const struct cpu_kernels water_kernels = {
    .name = KERNELS_NAME,
    .lanes = LANES,
    .find_leavers = find_leavers,
    .plan_runs = plan_runs,
    .step = step_water,
    .step_measured = step_water_measured,
    .measure_pairs = measure_water_pairs,
    .measure_bonds = measure_water_bonds,
    .measure_order = measure_water_order,
    .read_atoms = read_molecules,
};

const struct cpu_kernels KERNELS = {
    .name = KERNELS_NAME,
    .lanes = LANES,
    .find_leavers = find_leavers,
    .plan_runs = plan_runs,
    .step = step,
    .step_measured = step_measured,
    .measure_pairs = measure_pairs,
    .measure_bonds = measure_bonds,
    .measure_order = measure_order,
    .read_atoms = read_atoms,
    .water = &water_kernels,
};
