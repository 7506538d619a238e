/* What check and proof say of a museum's translation, and what visitors then read. */
#include "app/visitor/ui/review.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define ENTRY(message, text) "msgid \"" message "\"\nmsgstr \"" text "\"\n"
#define HEADER(field) ENTRY("", field "\\n")
#define COUNT "msgid \"{n} crystal\"\nmsgid_plural \"{n} crystals\"\n"
#define FORM(index, text) "msgstr[" #index "] \"" text "\"\n"

static struct settings settings;

static void hear(void *context, const struct remark *remark)
{
    static const char *const kinds[] = {"mistake",  "untranslated", "same word",
                                        "as typed", "new",          "retired"};
    g_string_append_printf(context, "%s %s: %s\n", kinds[remark->kind],
                           remark->place ? strrchr(remark->place, '/') + 1 : "-", remark->text);
}

static const char *remarks(const struct language *language)
{
    static char text[4096];
    g_autoptr(GString) heard = g_string_new(NULL);
    review_language(language, &settings, "exhibit.languages", hear, heard);
    g_strlcpy(text, heard->str, sizeof text);
    return text;
}

static const char *say(const struct language *language, const char *message, unsigned n)
{
    static char text[256];
    language_say(language, message, n, text, sizeof text);
    return text;
}

static void write_file(void **state, const char *code, const char *text)
{
    g_autofree char *name = g_strdup_printf("po/%s.po", code);
    scratch_write(state, name, text);
    settings_defaults(&settings);
}

static struct language *open_with(void **state, const char *code, const char *text)
{
    write_file(state, code, text);
    return language_open(code, scratch_path(state, "po"));
}

static void each_mistake_is_named_with_its_line(void **state)
{
    static const struct {
        const char *code, *text, *remark, *shown; /* for five crystals */
    } cases[] = {
        {"en", "# Ours\n#~ msgid \"Old\"\n#~ msgstr \"x\"\n\n" ENTRY("turn the Knob ", "Spin"),
         "en.po:5: unknown message \"turn the Knob \"; the nearest is \"Turn the knob\"",
         "5 crystals"},
        {"es", ENTRY("Jar", "Bote") COUNT FORM(0, "{n} c") FORM(1, "{N} cs"),
         "es.po:3: msgstr[1] has the unknown placeholder {N}", "5 cristales"},
        {"es", COUNT FORM(0, "%d c") FORM(1, "{n} cs"), "placeholder %d", "5 cristales"},
        {"es", COUNT FORM(0, "{n c") FORM(1, "{n} cs"), "placeholder {n;", "5 cristales"},
        {"es", COUNT FORM(0, "uno") FORM(1, "muchos"), "msgstr[1] lacks", "5 cristales"},
        {"es", ENTRY("Jar", "Bote {n}"), "this message takes none", "5 cristales"},
        {"es", ENTRY("{n} crystal", "{n} c"), "takes 2 forms", "5 cristales"},
        {"uk", COUNT FORM(0, "один") FORM(1, "{n} б") FORM(2, "{n} в"), "msgstr[0] lacks",
         "5 кристалів"},
        {"uk", COUNT FORM(0, "{n} а") FORM(1, "{n} б"), "takes 3 forms", "5 кристалів"},
        {"pl", COUNT FORM(0, "{n} a") FORM(1, "{n} b") FORM(2, "{n} c"),
         "pl.po:1: 3 plural forms need a Plural-Forms rule", "5 crystals"},
        {"pl", "\n" HEADER("Plural-Forms: nplurals=3;"), "pl.po:2: Plural-Forms", "5 crystals"},
        {"de", "\n" ENTRY("Jar", "Gef\xe4\xdf"), "de.po:3: this is not UTF-8", "5 Kristalle"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct language *language = open_with(state, cases[i].code, cases[i].text);
        assert_true(g_str_has_prefix(remarks(language), "mistake"));
        assert_contains(remarks(language), cases[i].remark);
        assert_string_equal(say(language, "{n} crystal", 5), cases[i].shown);
        language_close(language);
    }
}

static void right_files_have_no_mistake(void **state)
{
    static const struct {
        const char *code, *text, *shown; /* for five crystals */
    } cases[] = {
        {"uk", COUNT FORM(0, "{n} а") FORM(1, "{n} б") FORM(2, "{n} в"), "5 в"},
        {"it", COUNT FORM(0, "uno") FORM(1, "{n}, sì, {n}"), "5, sì, 5"},
        {"ja", ENTRY("{n} crystal", "{n}個"), "5個"},
        {"fr", COUNT FORM(0, "un") FORM(1, "") "#, fuzzy\n" ENTRY("Jra", "{x}"), "5 cristaux"},
        {"es", HEADER("Content-Type: text/plain; charset=ASCII") COUNT FORM(0, "ñ") FORM(1, "{n}ñ"),
         "5ñ"},
        {"ru",
         HEADER("Content-Type: text/plain; charset=windows-1251") ENTRY("{n} crystal", "\xff {n}"),
         "я 5"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct language *language = open_with(state, cases[i].code, cases[i].text);
        assert_null(strstr(remarks(language), "mistake"));
        assert_string_equal(say(language, "{n} crystal", 5), cases[i].shown);
        language_close(language);
    }
    for (size_t i = 0; language_built_in(i); i++) {
        struct language *language = language_open(language_built_in(i), "config/po");
        assert_string_equal(remarks(language), "");
        language_close(language);
    }
}

static void no_slip_shows_braces_or_loses_the_number(void **state)
{
    static const char *const pieces[] = {"{n}", "{", "}", "n", " ", "N", "%d", "ñ", "{n}"};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int accepted = 0;
    for (int round = 0; round < 300; round++) {
        g_autoptr(GString) text = g_string_new(COUNT FORM(0, "uno") "msgstr[1] \"x");
        for (int i = g_rand_int_range(random, 1, 5); i > 0; i--)
            g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        struct language *language = open_with(state, "es", g_string_append(text, "\"\n")->str);
        const bool named = strstr(remarks(language), "mistake es.po:1");
        const char *shown = say(language, "{n} crystal", 37);
        assert_null(strpbrk(shown, "{}"));
        assert_contains(shown, "37");
        assert_int_equal(named, *shown != 'x');
        accepted += !named;
        language_close(language);
    }
    assert_in_range(accepted, 20, 280);
}

static void english_is_a_fault_where_it_cannot_be_meant(void **state)
{
    struct language *language = open_with(state, "it", ENTRY("Gas", "Gas") ENTRY("Hall", "Sala"));
    assert_true(settings_set(&settings, "exhibit.title=Hall"));
    assert_true(settings_set(&settings, "exhibit.sponsor=Acme"));
    assert_contains(remarks(language), "same word it.po:1: Gas\nas typed -: Acme\n");
    language_close(language);

    language = open_with(state, "it", ENTRY("Jar", "Jar") ENTRY("Turn the knob", "Turn the knob"));
    assert_true(settings_set(&settings, "exhibit.title=Hall"));
    assert_contains(remarks(language), "untranslated it.po:1: Jar\n"
                                       "untranslated it.po:3: Turn the knob\n"
                                       "untranslated -: Hall\n");
    language_close(language);
}

static void a_file_serves_its_language_and_its_regions(void **state)
{
    write_file(state, "es_MX", ENTRY("Jar", "mx"));
    write_file(state, "pt_BR", ENTRY("Jar", "br"));
    write_file(state, "zh-Hant", ENTRY("Jar", "hant"));
    write_file(state, "zh_CN", ENTRY("Jar", "hans"));
    write_file(state, "de", ENTRY("Jar", "de") ENTRY("Gas", "de"));
    write_file(state, "de_CH", ENTRY("Gas", "ch"));
    static const char *const cases[][3] = {
        {"es-mx", "Jar", "mx"},       {"es", "Gas", "Gas"},         {"pt-BR", "Jar", "br"},
        {"pt", "Jar", "br"},          {"zh_TW", "Jar", "hant"},     {"zh_HK", "Jar", "hant"},
        {"zh_Hans", "Jar", "hans"},   {"zh", "Jar", "hans"},        {"zh-Hans-CN", "Jar", "hans"},
        {"de_CH", "Jar", "de"},       {"de_CH", "Gas", "ch"},       {"de", "Gas", "de"},
        {"de_AT.UTF-8", "Gas", "de"}, {"es", "English", "Español"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct language *language = language_open(cases[i][0], scratch_path(state, "po"));
        assert_null(language_problem(language));
        assert_string_equal(say(language, cases[i][1], 0), cases[i][2]);
        if (g_str_equal(cases[i][0], "es"))
            assert_string_not_equal(say(language, "Jar", 0), "mx");
        language_close(language);
    }
}

static void a_file_outlives_changes_to_the_messages(void **state)
{
    char *problem = NULL;
    struct catalogue *original =
        catalogue_parse("original", ENTRY("Jar", "") ENTRY("Time", "") ENTRY("Gas", ""), &problem);
    struct catalogue *current =
        catalogue_parse("current",
                        "#| msgid \"Jar\"\n" ENTRY("Pot", "Pot") ENTRY("Fog", "Fog")
                            ENTRY("Gas", "Gas") "#~ msgid \"Mist\"\n#~ msgstr \"Mist\"\n",
                        &problem);
    write_file(state, "it", ENTRY("Jar", "Vaso") ENTRY("Time", "Tempo") ENTRY("Mist", "Nebbia"));
    struct language *language =
        language_open_for((struct messages){current, original}, "it", scratch_path(state, "po"));
    assert_string_equal(remarks(language),
                        "retired it.po:3: Time\nretired it.po:5: Mist\nnew -: Fog\n");
    assert_string_equal(say(language, "Pot", 0), "Vaso");
    assert_string_equal(say(language, "Fog", 0), "Fog");
    assert_false(language_is_new(language, "Gas"));
    language_close(language);
    catalogue_destroy(current);
    catalogue_destroy(original);
}

/* Or else an old translation would lose its number, or show one that means nothing. */
static void a_reworded_message_keeps_its_placeholder(G_GNUC_UNUSED void **state)
{
    struct language *english = language_open("en", "");
    const GPtrArray *entries = english->messages.current->entries;
    for (unsigned i = 0; i < entries->len; i++) {
        const struct entry *entry = entries->pdata[i];
        assert_true(!entry->previous ||
                    !strstr(entry->previous, "{n}") == !strstr(entry->message, "{n}"));
    }
    assert_int_equal(english->messages.original->entries->len, 44);
    language_close(english);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        scratch_test(each_mistake_is_named_with_its_line),
        scratch_test(right_files_have_no_mistake),
        scratch_test(no_slip_shows_braces_or_loses_the_number),
        scratch_test(english_is_a_fault_where_it_cannot_be_meant),
        scratch_test(a_file_serves_its_language_and_its_regions),
        scratch_test(a_file_outlives_changes_to_the_messages),
        cmocka_unit_test(a_reworded_message_keeps_its_placeholder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
