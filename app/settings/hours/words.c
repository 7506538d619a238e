#include "app/settings/hours/words.h"

#include "app/settings/hours/rule.h"
#include "app/settings/typed.h"

static GRegex *compiled(const char *pattern)
{
    static GMutex lock;
    static GHashTable *regexes;
    g_mutex_lock(&lock);
    if (!regexes)
        regexes = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(regexes, pattern);
    if (!regex) {
        regex = g_regex_new(pattern, 0, 0, NULL);
        g_hash_table_insert(regexes, (void *)pattern, regex);
    }
    g_mutex_unlock(&lock);
    return regex;
}

char **hours_match(const char *pattern, const char *text)
{
    const GRegex *regex = compiled(pattern);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, G_REGEX_MATCH_ANCHORED, &match))
        return NULL;
    const int count = g_regex_get_capture_count(regex) + 1;
    char **groups = g_new0(char *, (size_t)count + 1);
    for (int i = 0; i < count; i++)
        groups[i] =
            i < g_match_info_get_match_count(match) ? g_match_info_fetch(match, i) : g_strdup("");
    return groups;
}

gboolean hours_matches(const char *pattern, const char *text)
{
    return g_regex_match(compiled(pattern), text, G_REGEX_MATCH_ANCHORED, NULL);
}

void hours_rewrite(char **text, const char *pattern, const char *replacement)
{
    g_autofree char *old = *text;
    *text = g_regex_replace(compiled(pattern), old, -1, 0, replacement, 0, NULL);
}

char *hours_tidy(const char *typed)
{
    static const char *const rewrites[][2] = {
        {"[\"'“”‘’]", ""},
        {" +", " "},
        {"\\bbetween ([^,;]{1,40}?) (?:and|&) ", "from \\1-"},
        {"\\b(to|till?|until|through|thru)\\b|\\.\\.+|~", "-"},
        {" ?-[- ]*", "-"},
        {"\\band\\b|\\+", "&"},
        {"[ ,&;]*;[ ,&;]*", ";"},
        {"[ ,&]*&[ ,&]*", "&"},
        {" ?,[ ,]*", ","},
        {"^[ ,&;]+|[ ,&;]+$", ""},
    };
    char *text = typed_plain(typed);
    for (size_t i = 0; i < G_N_ELEMENTS(rewrites); i++)
        hours_rewrite(&text, rewrites[i][0], rewrites[i][1]);
    return text;
}

int hours_number(const char *digits)
{
    return (int)g_ascii_strtoll(digits, NULL, 10);
}

static int find_name(const char *const *names, const char *word, size_t length, size_t shortest)
{
    for (int i = 0; names[i] && length >= shortest; i++)
        if (g_ascii_strncasecmp(names[i], word, length) == 0)
            return i + 1;
    return 0;
}

int hours_find_weekday(const char *word)
{
    const size_t length = strlen(word);
    const bool plural = length > 3 && g_str_has_suffix(word, "s");
    return find_name(hours_weekday_names, word, length - plural, 2);
}

int hours_find_month(const char *word)
{
    return find_name(hours_month_names, word, strlen(word), 3);
}

char *hours_explain(const char *text, const char *problem)
{
    g_autofree char *shown = typed_excerpt(text);
    return g_strdup_printf("\"%s\" %s", shown, problem);
}
