#include "app/physics/xyz/xyz.h"

#include <errno.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>

#include "app/base/log.h"
#include "app/physics/xyz/header.h"

enum { MAX_LINE = 16384, MAX_BLANK_LINES = 1000 };

struct reader {
    FILE *file;
    const char *name;
    unsigned line_number;
    bool failed;
    struct xyz_header header;
    double plane; /* the first atom's z */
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

static bool read_head(struct reader *reader, guint64 *count)
{
    if (!next_filled_line(reader))
        return refuse(reader, "the file is empty");
    char *first = reader->line + (g_str_has_prefix(reader->line, "\xef\xbb\xbf") ? 3 : 0);
    if (strchr(g_strstrip(first), '\r'))
        return refuse(reader, "lines end in CR alone; save the file with LF or CRLF line ends");
    if (!g_ascii_string_to_unsigned(first, 10, 0, G_MAXUINT64, count, NULL))
        return refuse(reader, "an XYZ file starts with the number of atoms, alone on a line");
    if (!next_filled_line(reader))
        return refuse(reader, "the file is cut short before its Lattice line");
    const char *problem = xyz_parse_header(reader->line, &reader->header);
    if (problem)
        return refuse(reader, "%s", problem);
    return system_check_size(reader->header.box, *count);
}

/* Leaves `values` alone where the file has no column. */
static bool read_numbers(struct reader *reader, char **words, struct xyz_property property,
                         double *values)
{
    for (int i = 0; i < property.width; i++)
        if (!xyz_number(words[property.first + i], &values[i]))
            return refuse(reader, "column %d is not a finite number", property.first + i + 1);
    return true;
}

/* ASE writes momenta in place of velocities, and leaves out masses that are the element's own. */
static bool read_mass(struct reader *reader, char **words, double *mass)
{
    static const struct {
        const char *symbol;
        double mass;
    } elements[] = {{"Ar", 39.948},  {"X", 1},       {"H", 1.008},   {"He", 4.002602},
                    {"Ne", 20.1797}, {"Kr", 83.798}, {"Xe", 131.293}};
    const struct xyz_header *header = &reader->header;
    if (header->mass.width)
        return read_numbers(reader, words, header->mass, mass) &&
               (*mass > 0 || refuse(reader, "the mass is not positive"));
    for (size_t i = 0; header->species.width && i < G_N_ELEMENTS(elements); i++) {
        *mass = elements[i].mass;
        if (g_ascii_strcasecmp(words[header->species.first], elements[i].symbol) == 0)
            return true;
    }
    return refuse(reader, "momenta need this atom's mass: save masses or velo as well");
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
    if (columns != header->columns)
        return refuse(reader, "%d columns where Properties promises %d%s", columns, header->columns,
                      feof(reader->file) ? "; the file is cut short" : "");

    double place[3] = {0};
    double motion[3] = {0};
    double mass = 1;
    const bool by_momentum = !header->velocity.width && header->momentum.width;
    if (!read_numbers(reader, words, header->position, place) ||
        !read_numbers(reader, words, by_momentum ? header->momentum : header->velocity, motion) ||
        (by_momentum && !read_mass(reader, words, &mass)))
        return false;
    if (first)
        reader->plane = place[2];
    if (fabs(place[2] - reader->plane) > 1e-4)
        return refuse(reader, "z differs from the first atom's, and only a plane can be simulated");

    *atom = (struct atom){place[0] - header->origin_x,
                          place[1] - header->origin_y,
                          (float)(motion[0] / mass),
                          (float)(motion[1] / mass),
                          0,
                          0};
    if (!header->box.walls) {
        atom->x = wrap(atom->x, header->box.width);
        atom->y = wrap(atom->y, header->box.height);
    }
    return true;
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
    if (!next_filled_line(reader))
        return !reader->failed;
    if (xyz_split(reader->line, NULL, 0) == 1)
        return refuse(reader, "a second frame starts here; save the one you want by itself");
    return refuse(reader, "the file promises %u atoms and holds more", system->count);
}

static bool read_frame(FILE *file, const char *name, struct system *system)
{
    struct reader reader = {.file = file, .name = name};
    guint64 count = 0;
    if (!read_head(&reader, &count))
        return false;
    *system = system_create(reader.header.box, (uint32_t)count);
    if (read_atoms(&reader, system))
        return true;
    system_finish(system);
    return false;
}

bool xyz_load(const char *path, struct system *system)
{
    *system = (struct system){0};
    FILE *file = fopen(path, "re");
    if (!file) {
        log_error("%s: %s", path, g_strerror(errno));
        return false;
    }
    const bool loaded = read_frame(file, path, system);
    fclose(file);
    return loaded;
}
