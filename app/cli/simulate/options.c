#include "app/cli/simulate/options.h"

#include <math.h>

#include "app/base/log.h"

#define UNSET (-1)

/* The options that GLib hands over as text, to be parsed here. */
struct words {
    char *model, *lattice, *box, *thermostat, *engine, *method;
    gboolean walls;
    gint64 seed;
    int threads;
};

static bool in_range(const char *option, double value, double low, double high)
{
    if (value >= low && value <= high)
        return true;
    log_error("--%s is %g; the range is %g to %g", option, value, low, high);
    return false;
}

/* The first name is the default. */
static bool choose(const char *option, const char *word, const char *const *names, int count,
                   int *choice)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (*choice = 0; *choice < count; ++*choice) {
        if (!word || g_ascii_strcasecmp(word, names[*choice]) == 0)
            return true;
        g_string_append_printf(known, "%s%s", *choice ? ", " : "", names[*choice]);
    }
    log_error("--%s is \"%s\"; the choices are %s", option, word, known->str);
    return false;
}

static bool parse_choices(const struct words *words, struct simulate_options *options)
{
    static const char *const engines[] = {"auto", "gpu", "cpu"};
    int thermostat;
    int engine;
    int method;
    if (!choose("thermostat", words->thermostat, thermostat_names, THERMOSTAT_COUNT, &thermostat) ||
        !choose("engine", words->engine, engines, G_N_ELEMENTS(engines), &engine) ||
        !choose("method", words->method, method_names, METHOD_COUNT, &method))
        return false;
    options->drive.thermostat = (enum thermostat)thermostat;
    options->setup.method = (enum method)method;
    options->engine =
        engine == WANT_AUTO && method != METHOD_NEIGHBOURS ? WANT_GPU : (enum wanted_engine)engine;
    if (engine != WANT_CPU || method == METHOD_NEIGHBOURS)
        return true;
    log_error("the CPU engine has only the method neighbours");
    return false;
}

static bool parse_lattice(const char *text, struct simulate_options *options)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "xX", -1);
    if (g_strv_length(parts) == 2 &&
        g_ascii_string_to_unsigned(parts[0], 10, 1, G_MAXUINT32, &options->columns, NULL) &&
        g_ascii_string_to_unsigned(parts[1], 10, 1, G_MAXUINT32, &options->rows, NULL) &&
        options->rows % 2 == 0)
        return true;
    log_error("--lattice is \"%s\"; give NXxNY with NY even, such as 173x112", text);
    return false;
}

static bool parse_box(const char *text, struct box *box)
{
    g_auto(GStrv) parts = g_strsplit_set(text, "xX", -1);
    char *ends[2];
    if (g_strv_length(parts) == 2 && (box->width = strtod(parts[0], &ends[0])) > 0 &&
        (box->height = strtod(parts[1], &ends[1])) > 0 && !*ends[0] && !*ends[1])
        return true;
    log_error("--box is \"%s\"; give WIDTHxHEIGHT, such as 128x72", text);
    return false;
}

static bool check_start(const struct words *words, const struct simulate_options *options)
{
    const bool has_density = !isnan(options->density);
    if (!!words->lattice + (options->gas != UNSET) + (options->block != UNSET) + !!options->load >
        1)
        log_error("give only one of --lattice, --gas, --block and --load");
    else if (options->load && (words->box || has_density))
        log_error("a loaded file has its own box, so leave out --box and --density");
    else if (options->block != UNSET && options->model->kinds > 1)
        log_error("--block is a crystal of one kind; start a mixture from --lattice or --gas");
    else if (words->box && has_density)
        log_error("--box and --density both size the box; give one");
    else
        return (!has_density || in_range("density", options->density, 1e-6, 2)) &&
               (options->gas == UNSET || in_range("gas", (double)options->gas, 1, 1e18)) &&
               (options->block == UNSET || in_range("block", (double)options->block, 1, 1e18));
    return false;
}

static bool interpret(const struct words *words, struct simulate_options *options)
{
    const struct drive *drive = &options->drive;
    options->model = model_named(words->model);
    if (!options->model || !check_start(words, options) || !parse_choices(words, options) ||
        !parse_lattice(words->lattice ? words->lattice : "173x112", options) ||
        (words->box && !parse_box(words->box, &options->box)))
        return false;
    options->gas = MAX(options->gas, 0);
    options->block = MAX(options->block, 0);
    options->box.walls = words->walls;
    options->setup.seed = (uint64_t)words->seed;
    options->setup.threads = (unsigned)words->threads;
    return (isnan(drive->temperature) ||
            in_range("temperature", drive->temperature, 0, MAX_TEMPERATURE)) &&
           in_range("steps", (double)options->steps, 0, 1e15) &&
           in_range("warmup", (double)options->warmup, 0, 1e15) &&
           in_range("dt", options->setup.dt, 1e-5, options->model->inertia > 0 ? 0.025 : 0.02) &&
           in_range("friction", drive->friction, 0, 100) &&
           in_range("max-power", drive->max_power, 0, INFINITY) &&
           in_range("gravity", options->setup.gravity, 0, 1) &&
           in_range("threads", words->threads, 0, 256);
}

bool simulate_options_parse(const struct command *command, int argc, char **argv,
                            struct simulate_options *options)
{
    *options = (struct simulate_options){
        .gas = UNSET,
        .block = UNSET,
        .density = NAN,
        .drive = {.temperature = NAN, .friction = DEFAULT_FRICTION, .max_power = INFINITY},
        .setup.dt = 0.005,
        .steps = 1000,
    };
    struct words words = {.seed = 1};
#define OPTION(name, kind, target, value, help)              \
    {                                                        \
        name, 0, 0, G_OPTION_ARG_##kind, target, help, value \
    }
    const GOptionEntry entries[] = {
        OPTION("model", STRING, &words.model, "NAME", "argon, blend, salt or water"),
        OPTION("lattice", STRING, &words.lattice, "NXxNY",
               "Start from a triangular lattice (173x112)"),
        OPTION("gas", INT64, &options->gas, "N", "Start from N atoms at random"),
        OPTION("block", INT64, &options->block, "N",
               "Start from a crystal of N atoms on the floor"),
        OPTION("load", FILENAME, &options->load, "FILE.xyz", "Start from an extended XYZ file"),
        OPTION("density", DOUBLE, &options->density, "R",
               "Atoms per area (a lattice of argon 0.873, a gas 0.3)"),
        OPTION("box", STRING, &words.box, "WxH", "The box's size, instead of a density"),
        OPTION("walls", NONE, &words.walls, NULL, "Close the box with walls"),
        OPTION("gravity", DOUBLE, &options->setup.gravity, "G", "Downward acceleration (0)"),
        OPTION("temperature", DOUBLE, &options->drive.temperature, "T",
               "Of the start and the thermostat (1, or the file's)"),
        OPTION("thermostat", STRING, &words.thermostat, "KIND", "langevin, rescale or none"),
        OPTION("friction", DOUBLE, &options->drive.friction, "F",
               "How fast the thermostat acts (0.5)"),
        OPTION("max-power", DOUBLE, &options->drive.max_power, "P",
               "Limit rescaling to P per atom and unit of time"),
        OPTION("steps", INT64, &options->steps, "N", "Steps to average and time (1000)"),
        OPTION("warmup", INT64, &options->warmup, "N", "Steps before those (0)"),
        OPTION("dt", DOUBLE, &options->setup.dt, "DT", "Time step (0.005)"),
        OPTION("engine", STRING, &words.engine, "KIND", "auto, gpu or cpu"),
        OPTION("threads", INT, &words.threads, "N", "Of the CPU engine (one a core)"),
        OPTION("method", STRING, &words.method, "KIND", "neighbours, cells, tiled or all-pairs"),
        OPTION("seed", INT64, &words.seed, "S", "Of all random numbers (1)"),
        OPTION("save", FILENAME, &options->save, "FILE.xyz", "Write the last state"),
        G_OPTION_ENTRY_NULL,
    };
    const bool parsed =
        command_parse(command, entries, 0, 0, &argc, &argv) && interpret(&words, options);
    g_free(words.model);
    g_free(words.lattice);
    g_free(words.box);
    g_free(words.thermostat);
    g_free(words.engine);
    g_free(words.method);
    return parsed;
}

void simulate_options_finish(struct simulate_options *options)
{
    g_free(options->load);
    g_free(options->save);
}
