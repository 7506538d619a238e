/* Defines the table KERNELS, called KERNELS_NAME, for vectors of LANES numbers. */
#pragma once

#include "app/physics/cpu/kernel_measure.h"
#include "app/physics/cpu/kernel_plan.h"
#include "app/physics/cpu/kernel_step.h"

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
};
