#include "app/physics/xyz/xyz.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "app/base/log.h"
#include "app/physics/xyz/elements.h"
#include "app/physics/xyz/header.h"
#include "app/physics/xyz/species.h"

enum { MAX_LINE = 16384, MAX_BLANK_LINES = 1000 };

struct reader {
    FILE *file;
    const char *name;
    const struct model *model;
    struct xyz_species species;
    unsigned line_number;
    bool failed;
    struct xyz_header header;
    double plane; /* the first atom's z */
    bool leaves_plane, momenta_unused;
    char line[MAX_LINE];
};

G_GNUC_PRINTF(2, 3) static bool refuse(struct reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!reader->failed)
        log_error("%s:%u: %s", reader->name, reader->line_number, cause);
    reader->failed = true;
    return false;
}

/* False at the end of the file, and on a failure. */
static bool next_line(struct reader *reader)
{
    reader->line_number++;
    if (!fgets(reader->line, MAX_LINE, reader->file))
        return ferror(reader->file) && refuse(reader, "%s", g_strerror(errno));
    if (strchr(reader->line, '\n') || feof(reader->file))
        return true;
    return refuse(reader, "this is not UTF-8 text in lines of at most %d bytes", MAX_LINE - 2);
}

static bool next_filled_line(struct reader *reader)
{
    for (int blank = 0; blank <= MAX_BLANK_LINES; blank++) {
        if (!next_line(reader))
            return false;
        if (reader->line[strspn(reader->line, " \t\r\n")])
            return true;
    }
    return refuse(reader, "more than %d blank lines in a row", MAX_BLANK_LINES);
}

/* Whether the line in hand is a number of atoms, with which a frame starts. */
static bool starts_frame(struct reader *reader, guint64 *count)
{
    char *text = reader->line + (g_str_has_prefix(reader->line, "\xef\xbb\xbf") ? 3 : 0);
    return g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXUINT64, count, NULL);
}

static bool read_first_line(struct reader *reader, guint64 *count)
{
    if (!next_filled_line(reader))
        return refuse(reader, "the file is empty");
    if (strchr(g_strstrip(reader->line), '\r'))
        return refuse(reader, "lines end in CR alone; save the file with LF or CRLF line ends");
    return starts_frame(reader, count) ||
           refuse(reader, "an XYZ file starts with the number of atoms, alone on a line");
}

static bool read_header(struct reader *reader)
{
    if (!next_filled_line(reader))
        return refuse(reader, "the file is cut short before its Lattice line");
    g_autofree char *problem = xyz_parse_header(reader->line, &reader->header);
    return !problem || refuse(reader, "%s", problem);
}

/* Leaves `value` alone if the file lacks the column. */
static bool read_number(struct reader *reader, char **words, int column, double *value)
{
    return !column || xyz_number(words[column - 1], value) ||
           refuse(reader, "column %d is not a finite number", column);
}

static bool read_vector(struct reader *reader, char **words, const int columns[3], double *vector)
{
    for (int axis = 0; axis < 3; axis++)
        if (!read_number(reader, words, columns[axis], &vector[axis]))
            return false;
    return true;
}

/* ASE writes momenta in place of velocities, and leaves out masses that are the element's own.
 * `mass` is 0 if nothing tells it. */
static bool read_mass(struct reader *reader, char **words, double *mass)
{
    const struct xyz_properties *properties = &reader->header.properties;
    if (properties->mass)
        return read_number(reader, words, properties->mass, mass) &&
               (*mass > 0 || refuse(reader, "the mass is not positive"));
    double number = -1;
    if (!read_number(reader, words, properties->atomic_number, &number))
        return false;
    *mass = element_mass_by_number(number);
    if (*mass == 0 && properties->species)
        *mass = element_mass_by_symbol(words[properties->species - 1]);
    return true;
}

/* Allows for columns that were rounded to a few digits. */
static bool same_velocity(const double *a, const double *b)
{
    return hypot(a[0] - b[0], a[1] - b[1]) <= 1e-3 * (1 + hypot(a[0], a[1]));
}

/* A file may give it more than once: ASE keeps an old `velo` beside the momenta that it changes. */
static bool read_velocity(struct reader *reader, char **words, double velocity[3])
{
    const struct xyz_properties *properties = &reader->header.properties;
    const struct xyz_motion *used = NULL;
    for (int i = 0; i < properties->motion_count; i++) {
        const struct xyz_motion *motion = &properties->motions[i];
        double given[3] = {0}, mass = 1;
        if (!read_vector(reader, words, motion->columns, given) ||
            (motion->is_momentum && !read_mass(reader, words, &mass)))
            return false;
        if (mass == 0) {
            reader->momenta_unused = true;
            continue;
        }
        for (int axis = 0; axis < 3; axis++)
            given[axis] /= mass;
        if (used && !same_velocity(velocity, given))
            return refuse(reader,
                          "%s and %s give different velocities; rename the one that is "
                          "out of date in Properties",
                          used->name, motion->name);
        if (!used || used->is_momentum)
            memcpy(velocity, given, sizeof given);
        used = motion;
    }
    reader->leaves_plane |= velocity[2] != 0;
    return used || !properties->motion_count ||
           refuse(reader, "momenta need this atom's mass: save masses or velo as well");
}

static bool read_kind(struct reader *reader, char **words, uint32_t *kind)
{
    const struct xyz_properties *properties = &reader->header.properties;
    const bool mixed = reader->model->kinds > 1;
    const char *name = properties->species ? words[properties->species - 1] : NULL;
    double number;
    if (!name && properties->atomic_number &&
        xyz_number(words[properties->atomic_number - 1], &number))
        name = element_symbol_by_number(number);
    if (!name)
        return !mixed || refuse(reader, "%s has two kinds of atom, so each atom needs a species",
                                reader->model->name);
    const unsigned place = xyz_species_meet(&reader->species, name);
    *kind = mixed ? place : 0;
    return *kind < MAX_KINDS ||
           refuse(reader, "a third species, where %s has two kinds of atom", reader->model->name);
}

static double wrap(double place, double size)
{
    return CLAMP(place - size * floor(place / size), 0, size);
}

static bool read_atom(struct reader *reader, struct atom *atom, bool first)
{
    const struct xyz_header *header = &reader->header;
    char *words[XYZ_MAX_COLUMNS];
    const int columns = xyz_split(reader->line, words, XYZ_MAX_COLUMNS);
    const int promised = header->properties.column_count;
    /* Plain XYZ may have further columns, but two or more could be a velocity. */
    if (header->plain && columns > promised + 1)
        return refuse(reader, "the columns after the fourth could be velocities; name them, as in "
                              "Properties=species:S:1:pos:R:3:velo:R:3");
    if (header->plain ? columns < promised : columns != promised)
        return refuse(reader, "%d columns where Properties promises %d%s", columns, promised,
                      feof(reader->file) ? "; the file is cut short" : "");

    double place[3] = {0};
    double velocity[3] = {0};
    double angle = 0, spin = 0;
    if (!read_vector(reader, words, header->properties.position, place) ||
        !read_number(reader, words, header->properties.angle, &angle) ||
        !read_number(reader, words, header->properties.spin, &spin) ||
        !read_velocity(reader, words, velocity))
        return false;
    if (first)
        reader->plane = place[2];
    if (fabs(place[2] - reader->plane) > 1e-4)
        return refuse(reader, "z differs from the first atom's, and only a plane can be simulated");

    *atom = (struct atom){place[0] - header->origin_x, place[1] - header->origin_y,
                          .vx = (float)velocity[0], .vy = (float)velocity[1]};
    atom->angle = (float)remainder(angle, 2 * G_PI);
    atom->spin = (float)spin;
    if (!header->box.walls) {
        atom->x = wrap(atom->x, header->box.width);
        atom->y = wrap(atom->y, header->box.height);
    }
    return read_kind(reader, words, &atom->kind);
}

static bool read_atoms(struct reader *reader, struct system *system)
{
    for (uint32_t i = 0; i < system->count; i++) {
        if (!next_filled_line(reader))
            return refuse(reader, "the file is cut short: it promises %u atoms and holds %u",
                          system->count, i);
        if (!read_atom(reader, &system->atoms[i], i == 0))
            return false;
    }
    if (reader->model->kinds > 1)
        xyz_species_settle(&reader->species, system);
    return true;
}

static void name_what_is_left_out(const struct reader *reader, unsigned frames)
{
    if (frames > 1)
        log_info("%s: this is the last of its %u frames", reader->name, frames);
    if (reader->species.count > reader->model->kinds)
        log_warning("%s: its species are all taken for %s; two kinds need --model blend or salt",
                    reader->name, reader->model->name);
    if (reader->species.count == 1 && reader->model->kinds > 1)
        log_warning("%s: it has one species, so all its atoms are of one kind", reader->name);
    if (reader->leaves_plane)
        log_warning("%s: velocities along z are left out, as only a plane is simulated",
                    reader->name);
    if (reader->momenta_unused)
        log_warning("%s: momenta are not used, as there are velocities and no masses",
                    reader->name);
    if (*reader->header.properties.unused_motion)
        log_warning("%s: %s looks like a velocity, and is not used", reader->name,
                    reader->header.properties.unused_motion);
}

/* Keeps the last frame, as ASE does. */
static bool read_frames(struct reader *reader, struct system *system)
{
    guint64 count = 0;
    if (!read_first_line(reader, &count))
        return false;
    for (unsigned frames = 1;; frames++) {
        reader->leaves_plane = reader->momenta_unused = false;
        reader->species = (struct xyz_species){0};
        if (!read_header(reader) || !system_check_size(reader->header.box, count))
            return false;
        system_finish(system);
        *system = system_create(reader->header.box, (uint32_t)count);
        system->model = reader->model;
        if (!read_atoms(reader, system))
            return false;
        if (!next_filled_line(reader)) {
            name_what_is_left_out(reader, frames);
            return !reader->failed;
        }
        if (!starts_frame(reader, &count))
            return refuse(reader, "the file promises %u atoms and holds more", system->count);
    }
}

bool xyz_load(const char *path, const struct model *model, struct system *system)
{
    *system = (struct system){0};
    FILE *file = fopen(path, "re");
    if (!file) {
        log_error("%s: %s", path, g_strerror(errno));
        return false;
    }
    const bool loaded =
        read_frames(&(struct reader){.file = file, .name = path, .model = model}, system);
    if (!loaded)
        system_finish(system);
    fclose(file);
    return loaded;
}
