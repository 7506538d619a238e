#include "app/visitor/ui/files.h"

#include "app/base/log.h"
#include "app/visitor/ui/logo.h"
#include "app/visitor/ui/review.h"

enum { MOST_WARNINGS = 5 };

struct inspection {
    struct settings_loader *loader;
    GHashTable *told; /* one file may serve several languages */
    unsigned untranslated;
};

/* A line left in English can be shown, so it is a warning, and does not block a reload. */
static void hear_remark(void *context, const struct remark *remark)
{
    struct inspection *inspection = context;
    if (remark->kind != REMARK_MISTAKE && remark->kind != REMARK_UNTRANSLATED)
        return;
    const bool is_mistake = remark->kind == REMARK_MISTAKE;
    g_autofree char *line =
        is_mistake && !remark->place
            ? g_strdup(remark->text)
            : g_strdup_printf("%s: %s%s", remark->place ? remark->place : remark->code,
                              is_mistake ? "" : "untranslated: ", remark->text);
    if (!g_hash_table_add(inspection->told, g_strdup(line)))
        return;
    if (is_mistake)
        settings_object(inspection->loader, remark->key, line);
    else if (inspection->untranslated++ < MOST_WARNINGS)
        log_warning("%s", line);
}

static void inspect_languages(const struct settings *settings, struct settings_loader *loader)
{
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct inspection inspection = {loader, told, 0};
    review_languages(settings, hear_remark, &inspection);
    if (inspection.untranslated > MOST_WARNINGS)
        log_warning("%u lines are untranslated; quench proof lists them", inspection.untranslated);
}

void files_inspect(const struct settings *settings, struct settings_loader *loader)
{
    const char *folder = settings->exhibit_translations;
    if (*folder && !g_file_test(folder, G_FILE_TEST_IS_DIR)) {
        g_autofree char *problem = g_strdup_printf("there is no folder %s", folder);
        settings_object(loader, "exhibit.translations", problem);
    }
    inspect_languages(settings, loader);

    g_autofree char *problem = NULL;
    if (*settings->exhibit_logo)
        cairo_surface_destroy(logo_read(settings->exhibit_logo, &problem));
    if (problem)
        settings_object(loader, "exhibit.logo", problem);
}
