#include "app/visitor/ui/files.h"

#include "app/visitor/ui/language.h"
#include "app/visitor/ui/logo.h"

static void inspect_language(const struct settings *settings, const char *key, const char *code,
                             struct settings_loader *loader)
{
    struct language *language = language_open(code, settings->exhibit_translations);
    if (language_problem(language))
        settings_object(loader, key, language_problem(language));
    language_close(language);
}

void files_inspect(const struct settings *settings, struct settings_loader *loader)
{
    const char *folder = settings->exhibit_translations;
    if (*folder && !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_autofree char *problem = g_strdup_printf("there is no folder %s", folder);
        settings_object(loader, "exhibit.translations", problem);
    }
    for (int i = 0; i < settings->exhibit_languages.count; i++)
        inspect_language(settings, "exhibit.languages", settings->exhibit_languages.words[i],
                         loader);
    if (*settings->exhibit_second_language)
        inspect_language(settings, "exhibit.second_language", settings->exhibit_second_language,
                         loader);

    g_autofree char *problem = NULL;
    if (*settings->exhibit_logo)
        cairo_surface_destroy(logo_read(settings->exhibit_logo, &problem));
    if (problem)
        settings_object(loader, "exhibit.logo", problem);
}
