#include "app/physics/xyz/pairs.h"

#include <stdbool.h>

struct pair {
    char *key, *value;
    bool unclosed;
};

static const char blank[] = " \t\r\n\v\f";

/* The mark that closes the one at `open`, or NULL. Square brackets nest, and may hold strings. */
static const char *find_close(const char *open)
{
    const int close = *open == '[' ? ']' : *open == '{' ? '}' : *open;
    bool in_string = false;
    int depth = 1;
    for (const char *at = open + 1; *at; at++) {
        if (*at == '\\' && at[1])
            at++;
        else if (*at == '"' && close != *open)
            in_string = !in_string;
        else if (!in_string && *at == close && --depth == 0)
            return at;
        else if (!in_string && *at == '[' && *open == '[')
            depth++;
    }
    return NULL;
}

/* Takes a quoted or bare word off `*text`. A bare one ends at one of `ends`. */
static char *take_word(const char **text, const char *ends, bool *unclosed)
{
    const char *at = *text;
    const bool opens = *at && strchr("\"'{[", *at);
    const char *close = opens ? find_close(at) : NULL;
    *unclosed = opens && !close;
    const bool stripped = close && *at != '[';
    const char *end = close ? close + !stripped : NULL;
    GString *word = g_string_new(NULL);
    for (at += stripped; end ? at < end : *at && !strchr(ends, *at); at++) {
        at += *at == '\\' && at[1];
        g_string_append_c(word, *at);
    }
    *text = at + stripped;
    return g_string_free(word, FALSE);
}

/* A spreadsheet puts quotes around a cell that has quotes or commas, and doubles those inside. */
static char *without_cell_quotes(const char *line)
{
    if (!g_regex_match_simple("^\"[^\"]*=[^\"]*\"(?!\\s*=)|\\t\"\\w+=\"\"", line, G_REGEX_RAW, 0))
        return g_strdup(line);
    g_autoptr(GRegex) quote = g_regex_new("\"(\"?)", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(quote, line, -1, 0, "\\1", 0, NULL);
}

static void finish_pair(void *element)
{
    struct pair *pair = element;
    g_free(pair->key);
    g_free(pair->value);
}

GArray *xyz_split_pairs(const char *line)
{
    GArray *pairs = g_array_new(FALSE, FALSE, sizeof(struct pair));
    g_array_set_clear_func(pairs, finish_pair);
    g_autofree char *text = without_cell_quotes(line);
    for (const char *at = text; *(at += strspn(at, blank));) {
        struct pair pair = {0};
        g_autofree char *key = take_word(&at, "= \t\r\n\v\f", &pair.unclosed);
        at += strspn(at, blank);
        if (*at != '=')
            continue;
        at += 1 + strspn(at + 1, blank);
        pair.key = g_steal_pointer(&key);
        pair.value = take_word(&at, blank, &pair.unclosed);
        at += *at == ',' || *at == ';';
        g_array_append_val(pairs, pair);
    }
    return pairs;
}

const char *xyz_find_value(const GArray *pairs, const char *key, const char **value)
{
    int (*const comparisons[])(const char *, const char *) = {strcmp, g_ascii_strcasecmp};
    *value = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(comparisons) && !*value; i++)
        for (guint j = 0; j < pairs->len; j++) {
            const struct pair *pair = &g_array_index(pairs, struct pair, j);
            if (comparisons[i](pair->key, key) != 0)
                continue;
            if (pair->unclosed)
                return "lacks its closing quote or bracket";
            if (*value && !g_str_equal(*value, pair->value))
                return "is given twice, with different values";
            *value = pair->value;
        }
    return NULL;
}
