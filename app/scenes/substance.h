/* What a scene is made of. Units: sigma = epsilon = mass = k_B = 1. */
#pragma once

#include "app/physics/model.h"

/* One of the model's temperatures, measured in its scene, and the real substance's. */
struct fixed_point {
    double temperature, kelvin;
};

enum { MAX_LANDMARKS = 3 };

/* Something that a child knows, to be marked on the thermometer. */
struct landmark {
    const char *name; /* a message of config/po */
    double kelvin;
};

/* A flat model matches a real substance only where it is made to. */
struct degrees {
    enum {
        FIT_NONE = 1,   /* it stands for no one substance; the rest is left out */
        FIT_MELTING,    /* in proportion, which keeps absolute zero; `boiling` is left out */
        FIT_TWO_POINTS, /* evenly through both */
    } fit;
    struct fixed_point melting, boiling;
    /* Two or three that lie well apart in the knob's range, coldest first, and a zeroed one. */
    const struct landmark *landmarks;
};

/* Two messages of config/po. */
struct rewording {
    const char *usual, *own;
};

struct substance {
    const struct model *model;
    /* Captions and phase words of its own, ended by a zeroed one. NULL if the usual ones suit. */
    const struct rewording *words;
    const char *name; /* on the screen: a message of config/po */
    struct degrees degrees;
    double time_step;
    double lattice_spacing;   /* between neighbours in the cold crystal */
    double lattice_stiffness; /* of the spring that holds an atom in its place there */
    /* Potential energy per atom, gravity included, of a cold block and of a hot gas in a jar. They
     * are the ends of the heating curve's axis. */
    double solid_energy, gas_energy;
    bool swells; /* as it freezes, which is then the lesson in place of the count of crystals */
};

extern const struct substance substance_argon, substance_argon_drops, substance_aluminium;

/* The message that the substance has in place of this one, or else this one. Accepts NULL. */
const char *substance_word(const struct substance *substance, const char *message);

static inline bool substance_has_degrees(const struct substance *substance)
{
    return substance->degrees.fit != FIT_NONE;
}

/* Between the model's temperature and the real one, for a substance that has degrees. */
double substance_kelvin(const struct substance *substance, double temperature);
double substance_temperature(const struct substance *substance, double kelvin);
