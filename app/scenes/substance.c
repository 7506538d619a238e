#include "app/scenes/substance.h"

#include <math.h>
#include <string.h>

const char *substance_word(const struct substance *substance, const char *message)
{
    for (const struct rewording *word = substance->words; message && word && word->usual; word++)
        if (strcmp(word->usual, message) == 0)
            return word->own;
    return message;
}

static double kelvin_per_unit(const struct degrees *degrees)
{
    const struct fixed_point other =
        degrees->fit == FIT_TWO_POINTS ? degrees->boiling : (struct fixed_point){0, 0};
    return (other.kelvin - degrees->melting.kelvin) /
           (other.temperature - degrees->melting.temperature);
}

double substance_kelvin(const struct substance *substance, double temperature)
{
    const struct fixed_point melting = substance->degrees.melting;
    const double above = (temperature - melting.temperature) * kelvin_per_unit(&substance->degrees);
    return fmax(melting.kelvin + above, 0);
}

double substance_temperature(const struct substance *substance, double kelvin)
{
    const struct fixed_point melting = substance->degrees.melting;
    return melting.temperature + (kelvin - melting.kelvin) / kelvin_per_unit(&substance->degrees);
}
