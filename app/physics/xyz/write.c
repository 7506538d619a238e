#include "app/physics/xyz/xyz.h"

#include <errno.h>
#include <gio/gio.h>
#include <math.h>
#include <unistd.h>

#include "app/base/log.h"

enum { FLUSH_BYTES = 1 << 20 };

bool xyz_can_save(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        errno = EISDIR;
    else if (access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : folder, W_OK) == 0)
        return true;
    log_error("cannot save %s: %s", path, g_strerror(errno));
    return false;
}

/* Like " %.*f", which would take four fifths of the time to save. */
static void append_number(GString *text, double value, int decimals)
{
    static const double scales[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8};
    char digits[32];
    char *at = digits + sizeof(digits);
    uint64_t rest = (uint64_t)(fabs(value) * scales[decimals] + 0.5);
    const bool negative = value < 0 && rest > 0;
    for (int place = -decimals; place <= 0 || rest > 0; place++, rest /= 10) {
        if (place == 0)
            *--at = '.';
        *--at = (char)('0' + rest % 10);
    }
    if (negative)
        *--at = '-';
    *--at = ' ';
    g_string_append_len(text, at, digits + sizeof(digits) - at);
}

static void append_vector(GString *text, double x, double y, int decimals)
{
    append_number(text, x, decimals);
    append_number(text, y, decimals);
    g_string_append(text, " 0");
}

static bool write_atoms(GOutputStream *stream, GString *text, const struct system *system,
                        GError **error)
{
    const char *const *species = system->species[0] ? system->species : system->model->species;
    for (uint32_t i = 0; i < system->count; i++) {
        const struct atom *atom = &system->atoms[i];
        g_string_append(text, species[atom->kind]);
        append_vector(text, atom->x, atom->y, 8);
        append_vector(text, atom->vx, atom->vy, 6);
        append_vector(text, atom->fx, atom->fy, 6);
        if (system->model->inertia > 0) {
            append_number(text, atom->angle, 6);
            append_number(text, atom->torque, 6);
            append_number(text, atom->spin, 6);
        }
        g_string_append_c(text, '\n');
        if (text->len < FLUSH_BYTES && i + 1 < system->count)
            continue;
        if (!g_output_stream_write_all(stream, text->str, text->len, NULL, NULL, error))
            return false;
        g_string_truncate(text, 0);
    }
    return true;
}

bool xyz_save(const char *path, const struct system *system, double potential_energy,
              double virial_pressure)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    "%u\nLattice=\"%.10f 0 0 0 %.10f 0 0 0 1\" "
                    "Properties=species:S:1:pos:R:3:velo:R:3:forces:R:3%s pbc=\"%s F\" "
                    "potential_energy_per_atom=%.7f virial_pressure=%.7f\n",
                    system->count, system->box.width, system->box.height,
                    system->model->inertia > 0 ? ":angle:R:1:torque:R:1:spin:R:1" : "",
                    system->box.walls ? "F F" : "T T", potential_energy, virial_pressure);

    g_autoptr(GError) error = NULL;
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GOutputStream) stream =
        G_OUTPUT_STREAM(g_file_replace(file, NULL, FALSE, G_FILE_CREATE_NONE, NULL, &error));
    if (stream) {
        /* Closing a cancelled stream keeps the old file. */
        g_autoptr(GCancellable) abandon = g_cancellable_new();
        if (!write_atoms(stream, text, system, &error))
            g_cancellable_cancel(abandon);
        g_output_stream_close(stream, abandon, error ? NULL : &error);
    }
    if (error)
        log_error("cannot save %s: %s", path, error->message);
    return !error;
}
