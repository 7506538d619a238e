#include "app/visitor/ui/language.h"

#include <glib.h>

#include "app/visitor/ui/catalogue.h"

enum source { SOURCE_MUSEUM, SOURCE_BUILT_IN, SOURCE_ENGLISH, SOURCE_COUNT };

struct language {
    char *code, *problem;
    struct catalogue *catalogues[SOURCE_COUNT]; /* each may be NULL */
};

static const struct {
    const char *code;
    const unsigned char *text;
} built_in[] = {
#include "languages.inc"
};

const char *language_built_in(size_t index)
{
    return index < G_N_ELEMENTS(built_in) ? built_in[index].code : NULL;
}

static char *plain_code(const char *code)
{
    return g_strdelimit(g_ascii_strdown(code, -1), "-", '_');
}

/* 2 for the same code, 1 if one is a regional form of the other, as es_MX is of es, else 0. */
static int kinship(const char *code, const char *other)
{
    g_autofree char *a = plain_code(code);
    g_autofree char *b = plain_code(other);
    if (strcmp(a, b) == 0)
        return 2;
    const size_t shorter = MIN(strlen(a), strlen(b));
    return strncmp(a, b, shorter) == 0 && (a[shorter] == '_' || b[shorter] == '_');
}

/* Each is read once and kept, since libgettextpo loses a few bytes with every reading. */
static struct catalogue *find_built_in(const char *code)
{
    static struct catalogue *kept[G_N_ELEMENTS(built_in)];
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++) {
        if (!kinship(code, built_in[i].code))
            continue;
        g_autofree char *problem = NULL;
        if (!kept[i])
            kept[i] = catalogue_parse(built_in[i].code, (const char *)built_in[i].text, &problem);
        return kept[i];
    }
    return NULL;
}

static char *describe_unknown(const char *code, const char *folder)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "the language \"%s\" is none of", code);
    for (size_t i = 0; i < G_N_ELEMENTS(built_in); i++)
        g_string_append_printf(text, " %s,", built_in[i].code);
    g_string_append_printf(text, " and there is no %s.po in %s", code,
                           *folder ? folder : "a folder named by [exhibit] translations");
    return g_string_free(text, FALSE);
}

/* Names are matched without regard to case, as on the FAT partition that they often come from. */
static char *find_file(const char *code, const char *folder)
{
    g_autoptr(GDir) entries = *folder ? g_dir_open(folder, 0, NULL) : NULL;
    char *path = NULL;
    int best = 0;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        const char *dot = strrchr(name, '.');
        if (!dot || g_ascii_strcasecmp(dot, ".po") != 0)
            continue;
        g_autofree char *stem = g_strndup(name, (gsize)(dot - name));
        if (kinship(code, stem) > best) {
            best = kinship(code, stem);
            g_free(path);
            path = g_build_filename(folder, name, NULL);
        }
    }
    return path;
}

struct language *language_open(const char *code, const char *folder)
{
    struct language *language = g_new0(struct language, 1);
    struct catalogue **catalogues = language->catalogues;
    language->code = g_strdup(code);
    g_autofree char *path = find_file(code, folder);
    catalogues[SOURCE_MUSEUM] = path ? catalogue_read(path, &language->problem) : NULL;
    catalogues[SOURCE_BUILT_IN] = find_built_in(code);
    catalogues[SOURCE_ENGLISH] = catalogues[SOURCE_BUILT_IN] ? NULL : find_built_in("en");
    if (!path && !catalogues[SOURCE_BUILT_IN])
        language->problem = describe_unknown(code, folder);
    return language;
}

void language_close(struct language *language)
{
    if (!language)
        return;
    catalogue_destroy(language->catalogues[SOURCE_MUSEUM]);
    g_free(language->problem);
    g_free(language->code);
    g_free(language);
}

const char *language_code(const struct language *language)
{
    return language->code;
}

const char *language_problem(const struct language *language)
{
    return language->problem;
}

bool language_say(const struct language *language, const char *message, unsigned n, char *text,
                  size_t size)
{
    const char *found = NULL;
    enum source source = 0;
    for (; source < SOURCE_COUNT; source++)
        if (language->catalogues[source] &&
            (found = catalogue_find(language->catalogues[source], message, n)))
            break;
    const char *pattern = found ? found : message;
    const char *number = strstr(pattern, "{n}");
    if (number)
        g_snprintf(text, size, "%.*s%u%s", (int)(number - pattern), pattern, n, number + 3);
    else
        g_strlcpy(text, pattern, size);
    const char *end;
    g_utf8_validate(text, -1, &end); /* a cut may have split a character */
    text[end - text] = '\0';
    return source < SOURCE_ENGLISH;
}
