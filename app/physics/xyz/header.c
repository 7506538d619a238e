#include "app/physics/xyz/header.h"

#include <glib.h>
#include <math.h>

#include "app/physics/xyz/pairs.h"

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
    char *end;
    *value = strtod(word, &end);
    if (*end) {
        g_autofree char *usual = g_strdelimit(g_strdelimit(g_strdup(word), ",", '.'), "dD", 'e');
        *value = strtod(usual, &end);
        return !*end && isfinite(*value);
    }
    return end != word && isfinite(*value);
}

enum { MOST_NUMBERS = 9 };

/* How many numbers an array or a matrix has, or 0. Commas are tried as decimal commas first. */
static int parse_numbers(const char *array, double values[MOST_NUMBERS])
{
    static const char *const separators[] = {"[]", "[],"};
    for (size_t i = *array == '['; i < G_N_ELEMENTS(separators); i++) {
        g_autofree char *text = g_strdelimit(g_strdup(array), separators[i], ' ');
        char *words[MOST_NUMBERS];
        const int count = xyz_split(text, words, MOST_NUMBERS);
        int read = 0;
        while (read < MIN(count, MOST_NUMBERS) && xyz_number(words[read], &values[read]))
            read++;
        if (read == count && count % 3 == 0)
            return count;
    }
    return 0;
}

static const char *parse_box(const char *lattice, const char *origin, struct xyz_header *header)
{
    if (!lattice)
        return "there is no box: add Lattice=\"WIDTH 0 0 0 HEIGHT 0 0 0 1\"";
    double cell[MOST_NUMBERS];
    const int count = parse_numbers(lattice, cell);
    if (count != 9 && count != 3)
        return "Lattice must hold three vectors of three numbers, or the box's three sides";
    if (count == 9 && fabs(cell[1]) + fabs(cell[2]) + fabs(cell[3]) + fabs(cell[5]) > 1e-9)
        return "the Lattice is tilted, and only rectangles in the xy plane can be simulated";
    header->box.width = cell[0];
    header->box.height = cell[count == 9 ? 4 : 1];

    double corner[MOST_NUMBERS] = {0};
    if (origin && parse_numbers(origin, corner) != 3)
        return "Origin must hold three numbers";
    header->origin_x = corner[0];
    header->origin_y = corner[1];
    return NULL;
}

static const char *parse_edges(const char *pbc, struct xyz_header *header)
{
    static const char *const yes[] = {"t", "true", "1", NULL};
    static const char *const no[] = {"f", "false", "0", NULL};
    if (!pbc)
        return NULL;
    g_autofree char *text = g_strdelimit(g_ascii_strdown(pbc, -1), "[],", ' ');
    char *words[3];
    const int count = xyz_split(text, words, 3);
    bool valid = count == 1 || count == 3; /* one value stands for all three */
    for (int i = 0; valid && i < count; i++)
        valid = g_strv_contains(yes, words[i]) || g_strv_contains(no, words[i]);
    if (!valid)
        return "pbc must be \"T T F\" for a periodic box or \"F F F\" for walls";
    header->box.walls = g_strv_contains(no, words[0]);
    if (count == 3 && header->box.walls != g_strv_contains(no, words[1]))
        return "pbc must be the same for x and y: the box is periodic or it has four walls";
    return NULL;
}

char *xyz_parse_header(const char *typed, struct xyz_header *header)
{
    enum { LATTICE, ORIGIN, PBC, PROPERTIES, KEYS };
    static const char *const keys[KEYS] = {"Lattice", "Origin", "pbc", "Properties"};
    *header = (struct xyz_header){0};
    g_autoptr(GArray) pairs = xyz_split_pairs(typed);
    const char *values[KEYS];
    for (int i = 0; i < KEYS; i++) {
        const char *problem = xyz_find_value(pairs, keys[i], &values[i]);
        if (problem)
            return g_strdup_printf("%s %s", keys[i], problem);
    }
    const char *problem = parse_box(values[LATTICE], values[ORIGIN], header);
    if (!problem)
        problem = parse_edges(values[PBC], header);
    if (problem)
        return g_strdup(problem);
    header->plain = !values[PROPERTIES];
    return xyz_parse_properties(header->plain ? "species:S:1:pos:R:3" : values[PROPERTIES],
                                &header->properties);
}
