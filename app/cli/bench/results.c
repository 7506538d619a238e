#include "app/cli/bench/results.h"

#include "app/base/command.h"
#include "app/base/output.h"
#include "app/visitor/ui/log_chart.h"

#define WORK "density 0.873, temperature 1, Langevin, time step 0.005"

enum { NAME_SIZE = 32 };

static const char *name_of(const struct curve *curve, char name[NAME_SIZE])
{
    g_snprintf(name, NAME_SIZE, "%s %s", curve->engine, method_names[curve->method]);
    return name;
}

static char *devices_of(const struct curves *curves)
{
    if (curves->count == 1)
        return g_strdup_printf("cpu: %s", curves->curve[0].device);
    return g_strdup_printf("cpu: %s; gpu: %s", curves->curve[0].device, curves->curve[1].device);
}

static void append_verdict(GString *text, const struct capacity *capacity)
{
    g_string_append_printf(text, "At %ux%u and %g frames a second, ", capacity->width,
                           capacity->height, capacity->frame_rate);
    if (capacity->atoms)
        g_string_append_printf(text, "this computer shows %u atoms at full pace (%s engine).\n",
                               capacity->atoms, capacity->engine);
    else
        g_string_append(text, "this computer did not hold full pace. Try a smaller --size.\n");
}

bool results_print_table(const struct results *results)
{
    const struct curves *curves = &results->curves;
    g_autofree char *devices = devices_of(curves);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Microseconds a step (" WORK ")\n%s\n\n%-15s", devices, "atoms");
    for (unsigned size = 0; size < CURVE_SIZES; size++)
        g_string_append_printf(text, " %8u", curves->atoms[size]);
    g_string_append(text, "  force error\n");
    for (const struct curve *curve = curves->curve; curve < curves->curve + curves->count;
         curve++) {
        char name[NAME_SIZE];
        g_string_append_printf(text, "%-15s", name_of(curve, name));
        for (unsigned size = 0; size < curve->sizes; size++)
            g_string_append_printf(text, " %8.*f", curve->us_per_step[size] < 100,
                                   curve->us_per_step[size]);
        for (unsigned size = curve->sizes; size < CURVE_SIZES; size++)
            g_string_append_printf(text, " %8s", "-");
        g_string_append_printf(text, " %12.1e\n", curve->force_error);
    }
    g_string_append(
        text, "\n-: too slow to time. Force error: relative to all pairs in double precision.\n\n");
    append_verdict(text, &results->capacity);
    return output_text(text->str);
}

bool results_print_json(const struct results *results)
{
    const struct curves *curves = &results->curves;
    const struct capacity *capacity = &results->capacity;
    json_t *methods = json_array();
    for (const struct curve *curve = curves->curve; curve < curves->curve + curves->count;
         curve++) {
        json_t *times = json_array();
        for (unsigned size = 0; size < curve->sizes; size++)
            json_array_append_new(times, json_pack("{si sf}", "atoms", curves->atoms[size],
                                                   "us_per_step", curve->us_per_step[size]));
        json_array_append_new(methods,
                              json_pack("{ss ss ss sf so}", "engine", curve->engine, "method",
                                        method_names[curve->method], "device", curve->device,
                                        "force_error", curve->force_error, "times", times));
    }
    return command_print_json(json_pack("{so s{si ss? si si sf}}", "methods", methods, "full_pace",
                                        "atoms", capacity->atoms, "engine", capacity->engine,
                                        "width", capacity->width, "height", capacity->height,
                                        "frame_rate", capacity->frame_rate));
}

bool results_plot(const struct results *results, const char *path)
{
    const struct curves *curves = &results->curves;
    double atoms[CURVE_SIZES];
    for (unsigned size = 0; size < CURVE_SIZES; size++)
        atoms[size] = curves->atoms[size];
    char names[MAX_CURVES][NAME_SIZE];
    struct chart_line lines[MAX_CURVES];
    for (unsigned i = 0; i < curves->count; i++) {
        const struct curve *curve = &curves->curve[i];
        lines[i] =
            (struct chart_line){name_of(curve, names[i]), curve->sizes, atoms, curve->us_per_step};
    }
    g_autofree char *devices = devices_of(curves);
    g_autofree char *subtitle = g_strconcat(devices, "; " WORK, NULL);
    const struct log_chart chart = {"Time for one step", subtitle,      "atoms",
                                    "microseconds",      curves->count, lines};
    return log_chart_save(&chart, path);
}
