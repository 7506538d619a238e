#include "app/museum/backup/stick.h"

#include <gio/gio.h>

enum { PATIENCE_SECONDS = 100 };

struct stick {
    GIOStream *helper;
    GDataInputStream *replies;
    char *folder;
    char *problem;
};

bool stick_is_supported(void)
{
    return g_getenv(STICK_SOCKET_VARIABLE) != NULL;
}

bool stick_note(struct stick *stick, char *problem)
{
    const bool good = !problem;
    if (stick->problem)
        g_free(problem);
    else
        stick->problem = problem;
    return good;
}

/* What follows "ok" in the reply, to be freed, or NULL. */
static char *exchange(struct stick *stick, const char *request, const char *folder)
{
    g_autofree char *reply = NULL;
    if (stick->helper && g_output_stream_printf(g_io_stream_get_output_stream(stick->helper), NULL,
                                                NULL, NULL, "%s %s\n", request, folder))
        reply = g_data_input_stream_read_line_utf8(stick->replies, NULL, NULL, NULL);
    if (reply && g_str_has_prefix(reply, "ok"))
        return g_strchug(g_strdup(reply + strlen("ok")));
    stick_note(stick, g_strdup(reply ? reply : "The stick does not answer. Try another."));
    /* A late reply must not pass for the next one. */
    if (!reply)
        g_clear_object(&stick->helper);
    return NULL;
}

struct stick *stick_open(enum stick_access how)
{
    struct stick *stick = g_new0(struct stick, 1);
    g_autoptr(GSocketAddress) address = g_unix_socket_address_new(g_getenv(STICK_SOCKET_VARIABLE));
    g_autoptr(GSocket) socket =
        g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT, NULL);
    if (socket && g_socket_connect(socket, address, NULL, NULL)) {
        g_socket_set_timeout(socket, PATIENCE_SECONDS);
        stick->helper = G_IO_STREAM(g_socket_connection_factory_create_connection(socket));
        stick->replies = g_data_input_stream_new(g_io_stream_get_input_stream(stick->helper));
    }
    stick->folder = exchange(stick, how == STICK_WRITE ? "write" : "read", "");
    return stick;
}

char *stick_close(struct stick *stick)
{
    stick_ask(stick, "eject", "");
    char *problem = stick->problem;
    g_clear_object(&stick->replies);
    g_clear_object(&stick->helper);
    g_free(stick->folder);
    g_free(stick);
    return problem;
}

const char *stick_folder(const struct stick *stick)
{
    return stick->folder;
}

bool stick_ask(struct stick *stick, const char *request, const char *folder)
{
    g_autofree char *answer = exchange(stick, request, folder);
    return answer != NULL;
}
