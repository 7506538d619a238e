#include "app/museum/usage/table.h"

#include "app/museum/hours/opening.h"

enum { RUN, DATE, TRUSTED, NAME, VALUE };

static bool read_integer(sqlite3_stmt *query, int column, int bits, int64_t *value)
{
    if (sqlite3_column_type(query, column) != SQLITE_INTEGER)
        return false;
    *value = sqlite3_column_int64(query, column);
    return *value >= 0 && *value >> bits == 0;
}

bool table_read_row(sqlite3_stmt *query, struct row *row)
{
    struct count *count = &row->count;
    int64_t date, trusted;
    /* No real count comes near 2^40, and sums of the others cannot overflow. */
    if (!read_integer(query, RUN, 62, &row->run) || !read_integer(query, DATE, 27, &date) ||
        !read_integer(query, TRUSTED, 1, &trusted) ||
        !read_integer(query, VALUE, 40, &count->value) ||
        sqlite3_column_type(query, NAME) != SQLITE_TEXT)
        return false;
    count->day = (struct count_day){(int)date, trusted};
    const char *name = (const char *)sqlite3_column_text(query, NAME);
    g_strlcpy(count->name, name ? name : "", sizeof count->name);
    const GDate day = date_unpack(count->day.date);
    return (int)strlen(count->name) == sqlite3_column_bytes(query, NAME) && g_date_valid(&day) &&
           count_is_plausible(count);
}

int table_compare_rows(const struct row *a, const struct row *b)
{
    if (a->run != b->run)
        return a->run < b->run ? -1 : 1;
    if (a->count.day.date != b->count.day.date)
        return a->count.day.date - b->count.day.date;
    if (a->count.day.trusted != b->count.day.trusted)
        return a->count.day.trusted - b->count.day.trusted;
    return strcmp(a->count.name, b->count.name);
}

bool table_is_later_format(int64_t application_id, int64_t version)
{
    return application_id == TABLE_APPLICATION_ID && version > TABLE_FORMAT &&
           version <= G_MAXUINT16 && __builtin_popcountll((uint64_t)version ^ TABLE_FORMAT) > 1;
}

static sqlite3_file *file_of(sqlite3 *db)
{
    sqlite3_file *file = NULL;
    sqlite3_file_control(db, "main", SQLITE_FCNTL_FILE_POINTER, (void *)&file);
    return file && file->pMethods ? file : NULL;
}

void table_read_bytes(sqlite3 *db, int64_t offset, void *bytes, int size)
{
    sqlite3_file *file = file_of(db);
    memset(bytes, 0, (size_t)size);
    if (file)
        file->pMethods->xRead(file, bytes, size, offset);
}

int64_t table_file_size(sqlite3 *db)
{
    sqlite3_file *file = file_of(db);
    sqlite3_int64 size = 0;
    if (file)
        file->pMethods->xFileSize(file, &size);
    return size;
}
