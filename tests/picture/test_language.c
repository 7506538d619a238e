#include "app/visitor/ui/language.h"
#include "app/visitor/ui/parts.h"
#include "app/visitor/ui/plural.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#define HEADER(forms)                                                           \
    "msgid \"\"\nmsgstr \"\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n" \
    "\"Plural-Forms: " forms "\\n\"\n"
#define TWO_FORMS HEADER("nplurals=2; plural=(n != 1);")

static const char *say(const struct language *language, const char *message, unsigned n)
{
    static char text[256];
    language_say(language, message, n, text, sizeof text);
    return text;
}

/* Each rule is compiled as C too, which is the reference. */
#define CHECK_RULE(rule)                               \
    for (unsigned long n = 0, form; n < 1200; n++) {   \
        assert_true(plural_form(#rule ";", n, &form)); \
        assert_int_equal(form, (unsigned long)(rule)); \
    }

static void plural_rules_mean_what_they_mean_in_c(G_GNUC_UNUSED void **state)
{
    CHECK_RULE(n > 1)
    CHECK_RULE(n == 1 ? 0 : n % 10 >= 2 && n % 10 <= 4 && (n % 100 < 10 || n % 100 >= 20) ? 1 : 2)
    CHECK_RULE(n % 10 != 1 || n % 100 == 11)
    CHECK_RULE(!n + n / 7 * 2 - n % 3 - 1 + 9)
    CHECK_RULE(n < 50 ? n < 5 ? 0 : 1 : 2)
}

static void malformed_rules_are_refused(G_GNUC_UNUSED void **state)
{
    static const char *const bad[] = {"", "n ==", "(n", "n ? 1", "n n", "x", "n = 1", "n > 1)"};
    unsigned long form;
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(plural_form(bad[i], 1, &form));
    g_autofree char *deep = g_strnfill(100000, '(');
    assert_false(plural_form(deep, 1, &form));
    assert_true(plural_form("n / 0 + n % 0", 1, &form));

    static const char alphabet[] = "n01()?:!=<>&|%+ ";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 20000; round++) {
        char rule[9] = {0};
        for (size_t i = 0; i + 1 < sizeof rule; i++)
            rule[i] = alphabet[g_rand_int_range(random, 0, sizeof alphabet - 1)];
        assert_int_equal(plural_form(rule, 0, &form), plural_form(rule, 77, &form));
    }
}

static void built_in_languages_count_correctly(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *code;
        unsigned n;
        const char *text;
    } cases[] = {
        {"en", 1, "1 crystal"},   {"en", 0, "0 crystals"},     {"fr", 0, "0 cristal"},
        {"uk", 21, "21 кристал"}, {"uk", 22, "22 кристали"},   {"uk", 12, "12 кристалів"},
        {"ar", 2, "بلورتان"},     {"ar", 7, "7 بلورات"},       {"zh-CN", 3, "3 个晶体"},
        {"ZH", 3, "3 个晶体"},    {"es_MX", 2, "2 cristales"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct language *language = language_open(cases[i].code, "");
        assert_null(language_problem(language));
        assert_string_equal(say(language, "{n} crystal", cases[i].n), cases[i].text);
        language_close(language);
    }
}

static void no_caption_has_more_than_twelve_words(G_GNUC_UNUSED void **state)
{
    static struct settings settings;
    settings_defaults(&settings);
    size_t count = 0;
    for (; language_built_in(count); count++) {
        struct language *language = language_open(language_built_in(count), "");
        for (enum caption caption = CAPTION_INVITE; caption < CAPTION_COUNT; caption++) {
            g_auto(GStrv) words =
                g_strsplit(say(language, caption_message(&settings, caption), 37), " ", 0);
            assert_in_range(g_strv_length(words), 1, 12);
        }
        language_close(language);
    }
    assert_int_equal(count, 7);
}

static void a_museum_adds_a_language_from_notepad(void **state)
{
    scratch_write(state, "po/IT.PO",
                  "\xef\xbb\xbf# Italiano\r\n" TWO_FORMS
                  "  msgid \"Jar\"\r\n\tmsgstr \"100%s <b>\"\r\n"
                  "#, fuzzy\r\nmsgid \"Gas\"\r\nmsgstr \"Forse\"\r\n"
                  "msgid \"Solid\"\r\nmsgstr \"\"\r\n"
                  "msgid \"{n} crystal\"\r\nmsgid_plural \"{n} crystals\"\r\n"
                  "msgstr[0] \"un cristallo\"\r\nmsgstr[1] \"{n} \"\r\n\"cristalli\"");
    struct language *language = language_open("it", scratch_path(state, "po"));
    assert_null(language_problem(language));
    assert_string_equal(say(language, "Jar", 0), "100%s <b>");
    assert_string_equal(say(language, "{n} crystal", 1), "un cristallo");
    assert_string_equal(say(language, "{n} crystal", 5), "5 cristalli");
    assert_string_equal(say(language, "Gas", 0), "Gas");
    assert_string_equal(say(language, "You made {n} crystal.", 5), "You made 5 crystals.");
    char text[16];
    assert_false(language_say(language, "Solid", 0, text, sizeof text));
    language_close(language);
}

static void a_museum_rewords_one_line_with_no_header(void **state)
{
    scratch_write(state, "po/uk.po", "# Ours\rmsgid \"Jar\"\rmsgstr \"Слоїк\"\r");
    struct language *language = language_open("uk", scratch_path(state, "po"));
    assert_string_equal(say(language, "Jar", 0), "Слоїк");
    assert_string_equal(say(language, "{n} crystal", 5), "5 кристалів");
    char cut[6];
    language_say(language, "Jar", 0, cut, sizeof cut);
    assert_string_equal(cut, "Сл");
    language_close(language);
}

static void a_faulty_file_leaves_the_built_in_words(void **state)
{
    g_autofree char *huge = g_strnfill((1 << 20) + 1, '#');
    const char *const faulty[] = {
        TWO_FORMS "msgid \"Jar\"\nmsgstr \"Topf\n",
        TWO_FORMS "msgid \"Jar\"\nmsgstr \"Topf\"\nmsgid \"Jar\"\nmsgstr \"Pott\"\n",
        TWO_FORMS "msgid \"Jar\"\nmsgstr \"Gef\xe4\xdf\"\n",
        HEADER("nplurals=INTEGER; plural=EXPRESSION;"),
        "Jar = Topf\n",
        huge,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(faulty); i++) {
        scratch_write(state, "po/de.po", faulty[i]);
        struct language *language = language_open("de", scratch_path(state, "po"));
        assert_non_null(strstr(language_problem(language), "de.po"));
        assert_string_equal(say(language, "Jar", 0), "Glas");
        language_close(language);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plural_rules_mean_what_they_mean_in_c),
        cmocka_unit_test(malformed_rules_are_refused),
        cmocka_unit_test(built_in_languages_count_correctly),
        cmocka_unit_test(no_caption_has_more_than_twelve_words),
        scratch_test(a_museum_adds_a_language_from_notepad),
        scratch_test(a_museum_rewords_one_line_with_no_header),
        scratch_test(a_faulty_file_leaves_the_built_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
