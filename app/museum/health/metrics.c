/* The health record in Prometheus's text format. */
#include "app/museum/health/health.h"
#include "app/museum/health/record.h"

static const struct {
    const char *name, *key, *help;
} figures[] = {
    {"up", "running", "1 while the exhibit runs, 0 once it was stopped."},
    {"uptime_seconds", "uptime_seconds",
     "Time since the start. It stands still if the exhibit hangs."},
    {"open", "open", "1 within the opening hours."},
    {"clock_trusted", "clock_trusted", "1 if a battery or the network vouches for the clock."},
    {"frames_per_second", "frame_rate", "Frame rate over the last five seconds."},
    {"pace_ratio", "pace", "Share of the scene's pace that the physics achieves."},
    {"atoms", "atoms", "Atoms in the scene."},
    {"board_temperature_celsius", "board_celsius", "The hottest sensor of the computer."},
    {"input_devices", "inputs", "Input devices that are connected."},
    {"settings_problems", "settings_problems", "Mistakes in the settings."},
    {"unseen_losses", "unseen_losses", "Damage to stored data that staff have not yet seen."},
    {"steps_total", "steps", "Steps of the physics since the start."},
    {"sessions_total", "sessions", "Sessions since the start."},
    {"recoveries_total", "recoveries", "Recoveries since the start."},
};

static void append_heading(GString *out, const char *name, const char *help)
{
    g_string_append_printf(out, "# HELP quench_%s %s\n# TYPE quench_%s %s\n", name, help, name,
                           g_str_has_suffix(name, "_total") ? "counter" : "gauge");
}

static void append_info(GString *out, const json_t *record)
{
    static const char *const labels[] = {"title", "mode", "engine", "device", "display"};
    append_heading(out, "info", "What the exhibit is and does, as labels.");
    g_string_append(out, "quench_info{");
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_autoptr(GString) value = g_string_new(record_text(record, labels[i]));
        g_string_replace(value, "\\", "\\\\", 0);
        g_string_replace(value, "\"", "\\\"", 0);
        g_string_replace(value, "\n", "\\n", 0);
        g_string_append_printf(out, "%s%s=\"%s\"", i ? "," : "", labels[i], value->str);
    }
    g_string_append(out, "} 1\n");
}

static void append_findings(GString *out, const json_t *record)
{
    append_heading(out, "finding", "1 while quench status reports this finding.");
    const json_t *findings = json_object_get(record, "findings");
    for (const struct finding_kind *kind = finding_kinds; kind < finding_kinds + FINDING_COUNT;
         kind++) {
        bool found = false;
        for (size_t i = 0; i < json_array_size(findings); i++)
            found |= g_str_equal(record_text(json_array_get(findings, i), "code"), kind->code);
        g_string_append_printf(out, "quench_finding{code=\"%s\",severity=\"%s\"} %d\n", kind->code,
                               severity_names[kind->severity], found);
    }
}

char *health_metrics(const json_t *record)
{
    GString *out = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        const double value = record_number(record, figures[i].key);
        if (isnan(value))
            continue;
        append_heading(out, figures[i].name, figures[i].help);
        g_string_append_printf(out, "quench_%s %.15g\n", figures[i].name, value);
    }
    append_info(out, record);
    append_findings(out, record);
    return g_string_free(out, FALSE);
}
