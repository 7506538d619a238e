#include "app/physics/xyz/properties.h"

#include <glib.h>

/* One triple of name:type:width. */
struct property {
    const char *typed; /* the name */
    const char *name;  /* in lower case */
    char type;
    int first, width;
};

static const char *const positions[] = {"pos", "position", "positions", "", NULL};
static const char *const velocities[] = {"velo",     "velos",      "vel", "vels",
                                         "velocity", "velocities", "v",   NULL};
static const char *const momenta[] = {"momenta", "momentum", "p", NULL};

static bool name_matches(const char *pattern, const struct property *property)
{
    return g_regex_match_simple(pattern, property->name, G_REGEX_RAW, 0);
}

static char *explain(const struct property *property, const char *problem)
{
    return g_strdup_printf("%s in Properties %s", property->typed, problem);
}

/* "vx", "velo_x" and "Velocity.X" are one axis of a vector. Returns the vector's name, to be freed,
 * and sets `axis`, to -1 for a whole vector. */
static char *vector_name(const struct property *property, int *axis)
{
    size_t length = strlen(property->name);
    const bool one_axis = property->width == 1 && property->name[length - 1] >= 'x' &&
                          property->name[length - 1] <= 'z' &&
                          !g_str_equal(property->name, "velocity");
    *axis = one_axis ? property->name[--length] - 'x' : -1;
    if (one_axis && length > 0 && strchr("_.-", property->name[length - 1]))
        length--;
    return g_strndup(property->name, length);
}

/* `axis` is where the property's columns start among `count`. */
static char *assign(const struct property *property, int *columns, int axis, int count)
{
    if (axis + property->width > count)
        return explain(property, count == 1 ? "must be one column" : "has more than three columns");
    for (int i = 0; i < property->width; i++) {
        if (columns[axis + i])
            return explain(property, "repeats an earlier property");
        columns[axis + i] = property->first + i;
    }
    return NULL;
}

static char *assign_numbers(const struct property *property, int *columns, int axis, int count)
{
    if (property->type != 'R' && property->type != 'I')
        return explain(property, "must have the type R, for real numbers");
    return assign(property, columns, MAX(axis, 0), count);
}

static char *note_motion(struct xyz_properties *all, const struct property *property,
                         const char *vector, int axis)
{
    struct xyz_motion *motion = all->motions;
    while (motion < all->motions + all->motion_count && !g_str_equal(motion->name, vector))
        motion++;
    if (motion == all->motions + XYZ_MAX_MOTIONS)
        return explain(property, "is one set of velocities too many");
    if (motion == all->motions + all->motion_count) {
        all->motion_count++;
        g_strlcpy(motion->name, vector, sizeof motion->name);
        motion->is_momentum = g_strv_contains(momenta, vector);
    }
    return assign_numbers(property, motion->columns, axis, 3);
}

struct notes {
    struct xyz_properties *all;
    int axes[3];         /* x, y and z, which count only without pos */
    bool unknown_vector; /* `unused_motion` could be the atoms' velocities */
};

static void note_lookalike(struct notes *notes, const struct property *property, bool is_vector)
{
    if (property->type == 'S' || property->type == 'L' || notes->unknown_vector ||
        !name_matches(
            "(^|[^a-z])(vel|v[xyz]?($|[^a-z]))|veloc|vel[sxyz]?$|momentum|momenta|speed|^mom",
            property) ||
        name_matches("level", property))
        return;
    notes->unknown_vector = (is_vector || name_matches("[xy]|[0-3]$", property)) &&
                            !name_matches("ang|mag|max|moments?$", property);
    g_autofree char *name = g_str_to_ascii(property->typed, "C");
    g_strlcpy(notes->all->unused_motion, name, sizeof notes->all->unused_motion);
}

static char *note_property(struct notes *notes, const struct property *property)
{
    struct xyz_properties *all = notes->all;
    const char *name = property->name;
    if (g_str_equal(name, "species") || g_str_equal(name, "symbols"))
        return assign(property, &all->species, 0, 1);
    if (property->type == 'I' && (g_str_equal(name, "z") || g_str_equal(name, "numbers")))
        return assign(property, &all->atomic_number, 0, 1);
    if (g_str_equal(name, "masses") || g_str_equal(name, "mass"))
        return assign_numbers(property, &all->mass, 0, 1);
    const bool one_number = property->width == 1 && strchr("RI", property->type);
    if (one_number && (g_str_equal(name, "angle") || g_str_equal(name, "spin")))
        return assign(property, *name == 'a' ? &all->angle : &all->spin, 0, 1);
    int axis;
    g_autofree char *vector = vector_name(property, &axis);
    if (g_strv_contains(positions, vector))
        return assign_numbers(property, axis < 0 ? all->position : notes->axes, axis, 3);
    /* One column named v or p may be a volume or a pressure. */
    const bool is_vector = axis >= 0 || property->width > 1;
    if ((g_strv_contains(velocities, vector) || g_strv_contains(momenta, vector)) &&
        (is_vector || strlen(vector) > 1))
        return note_motion(all, property, vector, axis);
    note_lookalike(notes, property, is_vector);
    return NULL;
}

static char *check_complete(const struct notes *notes)
{
    const struct xyz_properties *all = notes->all;
    if (!all->position[0] || !all->position[1])
        return g_strdup("Properties lacks pos:R:3");
    for (int i = 0; i < all->motion_count; i++)
        if (!all->motions[i].columns[0] || !all->motions[i].columns[1])
            return g_strdup_printf("Properties must give %s for both x and y",
                                   all->motions[i].name);
    if (notes->unknown_vector && !all->motion_count)
        return g_strdup_printf("%s in Properties looks like a velocity; name it velo or momenta to "
                               "use it, or something else to start at rest",
                               all->unused_motion);
    return NULL;
}

char *xyz_parse_properties(const char *text, struct xyz_properties *properties)
{
    *properties = (struct xyz_properties){0};
    struct notes notes = {.all = properties};
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) parts = g_strsplit(valid, ":", -1);
    for (char **part = parts; *part; part += 3) {
        guint64 width;
        if (!*g_strstrip(part[0]) || !part[1] || !part[2] ||
            !g_ascii_string_to_unsigned(part[2], 10, 1, XYZ_MAX_COLUMNS, &width, NULL))
            return g_strdup("Properties must be triples such as species:S:1:pos:R:3");
        g_autofree char *name = g_ascii_strdown(part[0], -1);
        const struct property property = {part[0], name, g_ascii_toupper(*part[1]),
                                          properties->column_count + 1, (int)width};
        if (strlen(part[1]) != 1 || !strchr("RISL", property.type))
            return explain(&property, "must have one of the types R, I, S and L");
        properties->column_count += property.width;
        if (properties->column_count > XYZ_MAX_COLUMNS)
            return g_strdup("Properties names more than 256 columns");
        char *problem = note_property(&notes, &property);
        if (problem)
            return problem;
    }
    if (!properties->position[0])
        memcpy(properties->position, notes.axes, sizeof notes.axes);
    return check_complete(&notes);
}
