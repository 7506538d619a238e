#include "app/physics/xyz/header.h"

#include <glib.h>
#include <math.h>

int xyz_split(char *line, char **words, int most)
{
    int count = 0;
    for (char *at = line; *at; at++) {
        if (g_ascii_isspace(*at)) {
            *at = '\0';
        } else if (at == line || !at[-1]) {
            if (count < most)
                words[count] = at;
            count++;
        }
    }
    return count;
}

bool xyz_number(char *word, double *value)
{
    char *comma = strchr(word, ',');
    if (comma)
        *comma = '.';
    char *end;
    *value = strtod(word, &end);
    if (comma)
        *comma = ',';
    return end != word && !*end && isfinite(*value);
}

/* The value of key=value, key="value" or key=[value], or NULL. The caller frees it. */
static char *find_value(const char *line, const char *key)
{
    g_autofree char *pattern =
        g_strdup_printf("(?:^|\\s)%s\\s*=\\s*(?|\"([^\"]*)\"|\\[(.*?)]|(\\S+))", key);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, line, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static bool parse_numbers(char *text, double *values, int count)
{
    char *words[9];
    if (xyz_split(text, words, count) != count)
        return false;
    for (int i = 0; i < count; i++)
        if (!xyz_number(words[i], &values[i]))
            return false;
    return true;
}

static const char *parse_box(const char *line, struct xyz_header *header)
{
    g_autofree char *lattice = find_value(line, "Lattice");
    double cell[9];
    if (!lattice)
        return "there is no box: add Lattice=\"WIDTH 0 0 0 HEIGHT 0 0 0 1\"";
    if (!parse_numbers(lattice, cell, 9))
        return "Lattice must hold nine numbers";
    if (fabs(cell[1]) + fabs(cell[2]) + fabs(cell[3]) + fabs(cell[5]) > 1e-9)
        return "the Lattice is tilted, and only rectangles in the xy plane can be simulated";
    header->box.width = cell[0];
    header->box.height = cell[4];

    g_autofree char *origin = find_value(line, "Origin");
    double corner[3] = {0};
    if (origin && !parse_numbers(origin, corner, 3))
        return "Origin must hold three numbers";
    header->origin_x = corner[0];
    header->origin_y = corner[1];
    return NULL;
}

static const char *parse_edges(const char *line, struct xyz_header *header)
{
    g_autofree char *pbc = find_value(line, "pbc");
    if (!pbc)
        return NULL;
    char *words[3];
    if (xyz_split(g_strdelimit(pbc, ",", ' '), words, 3) != 3 || !strchr("TtFf10", *words[0]) ||
        !strchr("TtFf10", *words[1]))
        return "pbc must be \"T T F\" for a periodic box or \"F F F\" for walls";
    header->box.walls = strchr("Ff0", *words[0]) != NULL;
    if (header->box.walls != (strchr("Ff0", *words[1]) != NULL))
        return "pbc must be the same for x and y: the box is periodic or it has four walls";
    return NULL;
}

/* False if a property that is used has too few columns or too many. */
static bool note_property(struct xyz_header *header, const char *name, int width)
{
    const struct {
        const char *name;
        bool is_vector;
        struct xyz_property *property;
    } known[] = {
        {"species", false, &header->species},  {"pos", true, &header->position},
        {"velo", true, &header->velocity},     {"vel", true, &header->velocity},
        {"velocity", true, &header->velocity}, {"velocities", true, &header->velocity},
        {"momenta", true, &header->momentum},  {"masses", false, &header->mass},
        {"mass", false, &header->mass},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (g_ascii_strcasecmp(name, known[i].name) != 0)
            continue;
        *known[i].property = (struct xyz_property){header->columns, width};
        return known[i].is_vector ? width == 2 || width == 3 : width == 1;
    }
    return true;
}

static const char *parse_columns(const char *line, struct xyz_header *header)
{
    g_autofree char *properties = find_value(line, "Properties");
    g_auto(GStrv) parts = g_strsplit(properties ? properties : "species:S:1:pos:R:3", ":", -1);
    for (char **part = parts; *part; part += 3) {
        guint64 width;
        if (!part[1] || !part[2] ||
            !g_ascii_string_to_unsigned(part[2], 10, 1, XYZ_MAX_COLUMNS, &width, NULL))
            return "Properties must be triples such as species:S:1:pos:R:3";
        if (!note_property(header, part[0], (int)width))
            return "Properties must give pos, velo and momenta two or three columns side by side, "
                   "and species and masses one";
        header->columns += (int)width;
        if (header->columns > XYZ_MAX_COLUMNS)
            return "Properties names more than 256 columns";
    }
    return header->position.width ? NULL : "Properties lacks pos:R:3";
}

/* A spreadsheet puts quotes around a cell that has any, and doubles those inside. */
static char *without_cell_quotes(const char *line)
{
    g_autoptr(GRegex) quote = g_regex_new("\"(\"?)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(quote, line, -1, 0, "\\1", 0, NULL);
}

const char *xyz_parse_header(const char *typed, struct xyz_header *header)
{
    g_autofree char *line = *typed == '"' ? without_cell_quotes(typed) : g_strdup(typed);
    *header = (struct xyz_header){0};
    const char *problem = parse_box(line, header);
    if (!problem)
        problem = parse_edges(line, header);
    return problem ? problem : parse_columns(line, header);
}
