#include "app/visitor/ui/entry_fault.h"

#include "app/settings/typed.h"
#include "app/visitor/ui/plural.h"

#define IN_BRACES "[{｛]+[^{}｛｝]*[}｝]+"
/* Beside a number, half a pair of braces or another program's placeholder is a slip for {n}. */
#define LIKE_A_NUMBER IN_BRACES "|[{｛]\\w*|\\w?[}｝]|%(\\d\\$)?[dius]\\b|[(\\[<]n[)\\]>]"

/* Forms beyond those that the rule picks do no harm if they add no text of their own. */
static bool has_too_many_forms(const struct entry *entry, unsigned count)
{
    char **forms = (char **)entry->forms->pdata;
    for (unsigned i = count; i < entry->forms->len; i++)
        if (*forms[i] && !g_str_equal(forms[i], forms[count - 1]))
            return true;
    return false;
}

static char *plural_fault(const struct catalogue *catalogue, const struct entry *entry)
{
    const unsigned given = entry->forms->len, count = catalogue->plural_count;
    if (!catalogue->plural_rule)
        return has_too_many_forms(entry, 2)
                   ? g_strdup_printf("%u plural forms need a Plural-Forms rule in the header",
                                     given)
                   : NULL;
    if (given >= count && !has_too_many_forms(entry, count))
        return NULL;
    return g_strdup_printf("the plural rule takes %u form%s, up to msgstr[%u], but this has %u",
                           count, count == 1 ? "" : "s", count - 1, given);
}

/* The first thing that looks like a placeholder but is not in the message, to be freed. */
static char *unknown_placeholder(const char *message, const char *text)
{
    g_autoptr(GRegex) pattern =
        g_regex_new(strstr(message, "{n}") ? LIKE_A_NUMBER : IN_BRACES, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *found = g_match_info_fetch(match, 0);
        const bool in_pair = g_regex_match_simple(IN_BRACES, found, 0, 0);
        if (!in_pair || !strstr(message, found))
            return typed_excerpt(found);
    }
    return NULL;
}

/* A form for one or two numbers may spell them out, as "un cristal" does. */
static bool needs_number(const struct catalogue *catalogue, const struct entry *entry,
                         unsigned form)
{
    unsigned served = 0;
    for (unsigned n = 0; n < PLURAL_NUMBERS_TRIED && served <= 2; n++)
        served += catalogue_form(catalogue, entry, n) == form;
    return served > 2;
}

static char *placeholder_fault(const struct catalogue *catalogue, const struct entry *entry,
                               unsigned form)
{
    const char *text = entry->forms->pdata[form];
    const bool has_number = strstr(entry->message, "{n}");
    g_autofree char *name =
        entry->plural ? g_strdup_printf("msgstr[%u]", form) : g_strdup("msgstr");
    g_autofree char *unknown = unknown_placeholder(entry->message, text);
    if (unknown)
        return g_strdup_printf("%s has the unknown placeholder %s; %s", name, unknown,
                               has_number ? "write {n} for the number" : "this message takes none");
    if (has_number && *text && !strstr(text, "{n}") && needs_number(catalogue, entry, form))
        return g_strdup_printf("%s lacks the placeholder {n}, which becomes the number", name);
    return NULL;
}

char *entry_fault(const struct catalogue *catalogue, const struct entry *entry, bool counts)
{
    char *fault = counts || entry->plural ? plural_fault(catalogue, entry) : NULL;
    for (unsigned form = 0; !fault && form < entry->forms->len; form++)
        fault = placeholder_fault(catalogue, entry, form);
    return fault;
}
