/* What a scene is made of. Units: sigma = epsilon = mass = k_B = 1. */
#pragma once

struct substance {
    double time_step;
    double lattice_spacing;   /* between neighbours in the cold crystal */
    double lattice_stiffness; /* of the spring that holds an atom in its place there */
    /* Potential energy per atom, gravity included, of a cold block and of a hot gas in a jar. They
     * are the ends of the heating curve's axis. */
    double solid_energy, gas_energy;
};

extern const struct substance substance_lennard_jones;
