#include "app/visitor/ui/catalogue.h"

#include <errno.h>
#include <gettext-po.h>
#include <glib.h>
#include <setjmp.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/visitor/ui/plural.h"

enum { MAX_FILE_BYTES = 1 << 20 };

struct catalogue {
    GHashTable *forms; /* msgid to a GPtrArray of strings */
    char *plural_rule;
};

/* The library's error handlers take no context. */
static _Thread_local struct {
    const char *name;
    char *problem; /* the first */
    jmp_buf escape;
} reading;

static void on_error(int severity, G_GNUC_UNUSED po_message_t message,
                     G_GNUC_UNUSED const char *file, size_t line, G_GNUC_UNUSED size_t column,
                     G_GNUC_UNUSED int multiline, const char *text)
{
    if (severity == PO_SEVERITY_WARNING)
        return;
    if (!reading.problem)
        reading.problem =
            g_strdup_printf("%s:%zu: %s", reading.name, line == (size_t)-1 ? 1 : line, text);
    if (severity == PO_SEVERITY_FATAL_ERROR) /* the library forbids returning */
        longjmp(reading.escape, 1);
}

static void on_error_pair(int severity, po_message_t message, const char *file, size_t line,
                          size_t column, int multiline, const char *text,
                          G_GNUC_UNUSED po_message_t other, G_GNUC_UNUSED const char *other_file,
                          G_GNUC_UNUSED size_t other_line, G_GNUC_UNUSED size_t other_column,
                          G_GNUC_UNUSED int other_multiline, G_GNUC_UNUSED const char *other_text)
{
    on_error(severity, message, file, line, column, multiline, text);
}

static po_file_t read_descriptor(int descriptor)
{
    static const struct po_xerror_handler handler = {on_error, on_error_pair};
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", descriptor);
    if (setjmp(reading.escape))
        return NULL;
    return po_file_read(path, &handler);
}

/* The library reads only by name, so the text goes through a file in memory. */
static po_file_t read_text(const char *name, const char *text, char **problem)
{
    reading.name = name;
    const int descriptor = memfd_create("po", MFD_CLOEXEC);
    const size_t size = strlen(text);
    po_file_t file = NULL;
    if (descriptor >= 0 && write(descriptor, text, size) == (ssize_t)size)
        file = read_descriptor(descriptor);
    *problem = g_steal_pointer(&reading.problem);
    if (!file && !*problem)
        *problem = g_strdup_printf("cannot read %s: %s", name, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return file;
}

static void add_message(struct catalogue *catalogue, po_message_t message)
{
    const bool is_header = *po_message_msgid(message) == '\0';
    if (po_message_is_obsolete(message) || (po_message_is_fuzzy(message) && !is_header))
        return;
    GPtrArray *forms = g_ptr_array_new_with_free_func(g_free);
    if (!po_message_msgid_plural(message))
        g_ptr_array_add(forms, g_utf8_make_valid(po_message_msgstr(message), -1));
    for (const char *form; (form = po_message_msgstr_plural(message, (int)forms->len));)
        g_ptr_array_add(forms, g_utf8_make_valid(form, -1));
    g_hash_table_insert(catalogue->forms, g_strdup(po_message_msgid(message)), forms);
}

/* po_file_domain_header would leak. The header is the translation of the empty message. */
static char *find_plural_rule(const struct catalogue *catalogue)
{
    const char *header = catalogue_find(catalogue, "", 0);
    g_autofree char *field = header ? po_header_field(header, "Plural-Forms") : NULL;
    const char *count_end = field ? strchr(field, ';') : NULL;
    const char *equals = count_end ? strchr(count_end, '=') : NULL;
    return g_strdup(equals ? equals + 1 : field ? "" : "n != 1");
}

struct catalogue *catalogue_parse(const char *name, const char *text, char **problem)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    po_file_t file = read_text(
        name, text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0),
        problem);
    if (!file)
        return NULL;
    struct catalogue *catalogue = g_new0(struct catalogue, 1);
    catalogue->forms =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);

    po_message_iterator_t messages = po_message_iterator(file, NULL);
    for (po_message_t message; (message = po_next_message(messages));)
        add_message(catalogue, message);
    po_message_iterator_free(messages);
    po_file_free(file);
    catalogue->plural_rule = find_plural_rule(catalogue);

    unsigned long form;
    if (!*problem && !plural_form(catalogue->plural_rule, 1, &form))
        *problem = g_strdup_printf(
            "%s: Plural-Forms should look like \"nplurals=2; plural=n != 1;\"", name);
    if (!*problem)
        return catalogue;
    catalogue_destroy(catalogue);
    return NULL;
}

struct catalogue *catalogue_read(const char *path, char **problem)
{
    struct stat status;
    g_autofree char *text = NULL;
    g_autoptr(GError) error = NULL;
    gsize size;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        *problem = g_strdup_printf("%s is a folder or a device, not a file", path);
    else if (stat(path, &status) == 0 && status.st_size > MAX_FILE_BYTES)
        *problem = g_strdup_printf("%s is larger than 1 MiB", path);
    else if (!g_file_get_contents(path, &text, &size, &error))
        *problem = g_strdup(error->message);
    else if (!g_utf8_validate_len(text, size, NULL))
        *problem = g_strdup_printf("%s is not UTF-8 text; save it as UTF-8", path);
    else /* with CR alone for line ends, the library would see one long comment */
        return catalogue_parse(path, strchr(text, '\n') ? text : g_strdelimit(text, "\r", '\n'),
                               problem);
    return NULL;
}

void catalogue_destroy(struct catalogue *catalogue)
{
    if (!catalogue)
        return;
    g_hash_table_unref(catalogue->forms);
    g_free(catalogue->plural_rule);
    g_free(catalogue);
}

const char *catalogue_find(const struct catalogue *catalogue, const char *message, unsigned n)
{
    const GPtrArray *forms = g_hash_table_lookup(catalogue->forms, message);
    unsigned long form = 0;
    if (forms && forms->len > 1)
        plural_form(catalogue->plural_rule, n, &form);
    const char *text = forms && form < forms->len ? forms->pdata[form] : "";
    return *text ? text : NULL;
}
