#include "app/physics/model.h"

#include <glib.h>
#include <math.h>

#include "app/base/log.h"

const struct model model_argon = {
    .name = "argon",
    .kinds = 1,
    .species = {"Ar"},
    .like = {.epsilon = 1, .sigma = 1},
    .lattice_density = 0.873,
    .order = {.symmetry = 6, .bond_length = BOND_LENGTH, .fewest_bonds = 4},
    .on_cpu = true,
    .on_gpu = true,
};

/* Each kind clings to itself and hardly to the other, as oil and water do. It stands for no
 * substance: the symbols only give the kinds two colours in other programs. */
const struct model model_blend = {
    .name = "blend",
    .kinds = 2,
    .species = {"Si", "Au"},
    .like = {.epsilon = 1, .sigma = 1},
    .unlike = {.epsilon = 0.1, .sigma = 1.1},
    .lattice_density = 0.72,
    .order = {.symmetry = 6, .bond_length = 1.5, .fewest_bonds = 4},
    .on_cpu = true,
    .on_gpu = true,
};

/* Unlike atoms touch and like ones keep a diagonal apart, which makes a chessboard. */
const struct model model_salt = {
    .name = "salt",
    .kinds = 2,
    .species = {"Na", "Cl"},
    .like = {.epsilon = 0.3, .sigma = 1.41},
    .unlike = {.epsilon = 1, .sigma = 1},
    .lattice_density = 0.69,
    .order = {.symmetry = 4, .bond_length = 1.5, .fewest_bonds = 3, .unlike_only = true},
    .on_cpu = true,
    .on_gpu = true,
};

/* A disc with three arms. */
const struct model model_water = {
    .name = "water",
    .kinds = 1,
    .species = {"O"},
    .inertia = 0.1,
    .lattice_density = 0.873,
    .order = {.symmetry = 3, .bond_length = BOND_LENGTH, .fewest_bonds = 3},
    .on_cpu = true,
};

const struct model *const models[MODEL_COUNT] = {&model_argon, &model_blend, &model_salt,
                                                 &model_water};

matter_law model_law(const struct model *model)
{
    const struct lennard_jones like = model->like, unlike = model->unlike;
    return (matter_law){
        .kinds = model->kinds,
        .like_repulsion = (float)(like.epsilon * pow(like.sigma, 12)),
        .like_attraction = (float)(like.epsilon * pow(like.sigma, 6) / 2),
        .unlike_repulsion = (float)(unlike.epsilon * pow(unlike.sigma, 12)),
        .unlike_attraction = (float)(unlike.epsilon * pow(unlike.sigma, 6) / 2),
        .symmetry = model->order.symmetry,
        .like_bonds = !model->order.unlike_only,
        .bond_length2 = (float)(model->order.bond_length * model->order.bond_length),
        .fewest_bonds = (float)model->order.fewest_bonds,
    };
}

const struct model *model_named(const char *name)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (int i = 0; i < MODEL_COUNT; i++) {
        if (!models[i]->on_cpu && !models[i]->on_gpu)
            continue;
        if (!name || g_ascii_strcasecmp(name, models[i]->name) == 0)
            return models[i];
        g_string_append_printf(known, "%s%s", i ? ", " : "", models[i]->name);
    }
    log_error("--model is \"%s\"; the choices are %s", name, known->str);
    return NULL;
}
