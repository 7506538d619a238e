/* Each page of the damaged file becomes the only page of a sound table in memory, and SQLite reads
 * it there. So no row depends on the header, the schema or another page. Debian's libraries lack
 * SQLite's recovery extension, and Debian 12's `.recover` fails even on a sound file. The offsets
 * are those of https://sqlite.org/fileformat2.html. */
#include "app/museum/usage/salvage.h"

enum { PAGE = TABLE_PAGE_SIZE, VERSION_AT = 60, APPLICATION_ID_AT = 68 };
enum { LOG_MAGIC = 0x377f0682, LOG_HEADER = 32, FRAME_HEADER = 24 };
enum { INTERIOR = 2, LEAF = 10, INTERIOR_HEADER = 12, LEAF_HEADER = 8, CHILD_POINTER = 4 };
enum { FREE_BLOCK_AT = 1, CELL_COUNT_AT = 3, CONTENT_AT = 5, FRAGMENTS_AT = 7 };
enum { MOST_CELLS = PAGE / 12 };
/* Centuries of counts are smaller. */
enum { MOST_BYTES = 256 << 20 };

struct found_row {
    struct row row;
    bool interior; /* from a page above the leaves */
};

struct reader {
    sqlite3 *db;
    unsigned char *image;       /* of `db`: the schema's page, then the table's */
    GArray *rows;               /* of struct found_row */
    int damaged_pages, located; /* and how many holes have known dates */
    int first_missing, last_missing;
};

static uint32_t get(const unsigned char *bytes, int size)
{
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number = number << 8 | bytes[i];
    return number;
}

static void put_16(unsigned char *bytes, uint32_t number)
{
    bytes[0] = (unsigned char)(number >> 8);
    bytes[1] = (unsigned char)number;
}

static struct found_row *row_at(const struct reader *reader, unsigned index)
{
    return &g_array_index(reader->rows, struct found_row, index);
}

/* Reads cells until SQLite meets one that it cannot. Returns how many it went through. */
static int read_cells(struct reader *reader, const unsigned char *page, const uint32_t *cells,
                      int count)
{
    unsigned char *leaf = memcpy(reader->image + PAGE, page, PAGE);
    memset(leaf, 0, LEAF_HEADER);
    leaf[0] = LEAF;
    put_16(leaf + CELL_COUNT_AT, (uint32_t)count);
    put_16(leaf + CONTENT_AT, LEAF_HEADER + 2 * (uint32_t)count);
    for (ptrdiff_t i = 0; i < count; i++)
        put_16(leaf + LEAF_HEADER + 2 * i, cells[i]);
    sqlite3_deserialize(reader->db, "main", reader->image, 2L * PAGE, 2L * PAGE,
                        SQLITE_DESERIALIZE_READONLY);
    g_autoptr(sqlite3_stmt) query = NULL;
    sqlite3_prepare_v2(reader->db, TABLE_SELECT, -1, &query, NULL);
    int done = 0;
    for (; query && sqlite3_step(query) == SQLITE_ROW; done++) {
        struct found_row found = {.interior = page[0] == INTERIOR};
        if (table_read_row(query, &found.row))
            g_array_append_val(reader->rows, found);
    }
    return done;
}

/* Of two neighbours in the wrong order, one has a damaged key, and nothing tells which. */
static void drop_disorder(struct reader *reader, unsigned first)
{
    unsigned kept = first;
    bool follows = true;
    for (unsigned i = first; i < reader->rows->len; i++) {
        const bool precedes =
            i + 1 == reader->rows->len ||
            table_compare_rows(&row_at(reader, i)->row, &row_at(reader, i + 1)->row) < 0;
        if (follows && precedes)
            *row_at(reader, kept++) = *row_at(reader, i);
        follows = precedes;
    }
    g_array_set_size(reader->rows, kept);
}

/* Whether the cells and the free blocks add up to the page's content, which they do not if damage
 * has lowered the number of cells. A cell begins with its size, which for these rows is one byte.
 */
static bool cells_fill(const unsigned char *page, const uint32_t *cells, int count)
{
    uint32_t end = get(page + CONTENT_AT, 2) + page[FRAGMENTS_AT];
    for (int i = 0; i < count; i++)
        end += (page[0] == INTERIOR ? CHILD_POINTER : 0) + 1U + page[cells[i]];
    for (uint32_t block = get(page + FREE_BLOCK_AT, 2), before = 0;
         block > before && block <= PAGE - 4; before = block, block = get(page + block, 2))
        end += get(page + block + 2, 2);
    return end == PAGE;
}

/* False if the page is damaged. */
static bool read_page(struct reader *reader, const unsigned char *page)
{
    /* Interior pages hold rows too. Their cells are a leaf's, behind a pointer to a child. */
    const bool interior = page[0] == INTERIOR;
    const unsigned char *pointer = page + (interior ? INTERIOR_HEADER : LEAF_HEADER);
    const uint32_t listed = get(page + CELL_COUNT_AT, 2);
    if (listed > MOST_CELLS && !interior && page[0] != LEAF)
        return false;
    uint32_t cells[MOST_CELLS];
    int count = 0;
    for (uint32_t i = 0; i < MIN(listed, MOST_CELLS); i++, pointer += 2) {
        const uint32_t cell = get(pointer, 2) + (interior ? CHILD_POINTER : 0);
        if (cell > (uint32_t)(pointer - page) && cell < PAGE - 8)
            cells[count++] = cell;
    }
    const unsigned first = reader->rows->len;
    for (int done = 0; done < count; done++)
        done += read_cells(reader, page, cells + done, count - done);
    drop_disorder(reader, first);
    return listed > 0 && reader->rows->len - first == listed && cells_fill(page, cells, count);
}

static void locate_hole(struct reader *reader, int from, int to)
{
    reader->first_missing = MIN(reader->first_missing, MIN(from, to));
    reader->last_missing = MAX(reader->last_missing, MAX(from, to));
    reader->located++;
}

static void read_pages(struct reader *reader, sqlite3 *file, bool is_log)
{
    const int64_t size = MIN(table_file_size(file), MOST_BYTES);
    const int step = is_log ? FRAME_HEADER + PAGE : PAGE;
    for (int64_t at = is_log ? LOG_HEADER + FRAME_HEADER : PAGE; at < size; at += step) {
        unsigned char page[PAGE];
        table_read_bytes(file, at, page, PAGE);
        const unsigned first = reader->rows->len;
        /* A log also holds the schema's page and torn writes, which are no loss. */
        if (read_page(reader, page) || is_log)
            continue;
        reader->damaged_pages++;
        if (reader->rows->len > first)
            locate_hole(reader, row_at(reader, first)->row.count.day.date,
                        row_at(reader, reader->rows->len - 1)->row.count.day.date);
    }
}

/* False for a later format. */
static bool read_file(struct reader *reader, const char *path)
{
    g_autoptr(sqlite3) file = NULL;
    if (sqlite3_open_v2(path, &file, SQLITE_OPEN_READONLY, NULL) != SQLITE_OK)
        return true;
    unsigned char header[APPLICATION_ID_AT + 4];
    table_read_bytes(file, 0, header, sizeof header);
    if (table_is_later_format(get(header + APPLICATION_ID_AT, 4), get(header + VERSION_AT, 4)))
        return false;
    read_pages(reader, file, (get(header, 4) & ~1U) == LOG_MAGIC);
    return true;
}

static int compare_found(const void *a, const void *b)
{
    return table_compare_rows(&((const struct found_row *)a)->row,
                              &((const struct found_row *)b)->row);
}

/* Sorts the rows and joins the copies of each. The sort is stable, so the file's copy comes before
 * the log's and says where the row lies. */
static void join_copies(struct reader *reader)
{
    g_array_sort(reader->rows, compare_found);
    unsigned kept = 0;
    for (unsigned i = 0; i < reader->rows->len; i++) {
        const struct found_row *found = row_at(reader, i);
        struct found_row *last = kept ? row_at(reader, kept - 1) : NULL;
        if (last && compare_found(last, found) == 0)
            last->row.count.value = MAX(last->row.count.value, found->row.count.value);
        else
            *row_at(reader, kept++) = *found;
    }
    g_array_set_size(reader->rows, kept);
}

/* In a whole table, each interior row has a leaf's rows on both sides. */
static void locate_missing_leaves(struct reader *reader)
{
    for (unsigned i = 0; i < reader->rows->len; i++) {
        const struct found_row *found = row_at(reader, i);
        const int date = found->row.count.day.date;
        if (!found->interior)
            continue;
        if (i == 0)
            locate_hole(reader, 0, date);
        if (i + 1 == reader->rows->len)
            locate_hole(reader, date, G_MAXINT);
        else if (found[1].interior)
            locate_hole(reader, date, found[1].row.count.day.date);
    }
}

struct salvage salvage_read(const char *path, salvage_visitor *visit, void *context)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(struct found_row));
    struct reader reader = {.rows = rows, .first_missing = G_MAXINT};
    sqlite3_open(":memory:", &reader.db);
    sqlite3_exec(
        reader.db,
        "PRAGMA page_size = " G_STRINGIFY(TABLE_PAGE_SIZE) "; CREATE TABLE " TABLE_DEFINITION, NULL,
        NULL, NULL);
    reader.image = sqlite3_serialize(reader.db, "main", &(sqlite3_int64){0}, 0);
    g_autofree char *log = g_strconcat(path, "-wal", NULL);
    struct salvage salvage = {.later_format = reader.image && !read_file(&reader, path)};
    /* A file that ends before the table's first page shows no holes, whatever the log has. */
    reader.damaged_pages += rows->len == 0;
    if (reader.image && !salvage.later_format)
        read_file(&reader, log);
    sqlite3_close(reader.db);
    sqlite3_free(reader.image);

    join_copies(&reader);
    locate_missing_leaves(&reader);
    for (unsigned i = 0; i < rows->len; i++)
        visit(context, &row_at(&reader, i)->row);
    salvage.incomplete = reader.damaged_pages > 0 || reader.located > 0;
    if (reader.located > 0 && reader.located >= reader.damaged_pages) {
        salvage.missing_from = reader.first_missing;
        salvage.missing_to = reader.last_missing == G_MAXINT ? 0 : reader.last_missing;
    }
    return salvage;
}

static void append_date(GString *text, const char *word, int date)
{
    if (date)
        g_string_append_printf(text, " %s %04d-%02d-%02d", word, date / 10000, date / 100 % 100,
                               date % 100);
}

char *salvage_describe(const struct salvage *salvage)
{
    if (!salvage->incomplete)
        return g_strdup("none seem to be missing");
    GString *text = g_string_new("some are missing");
    append_date(text, "from", salvage->missing_from);
    append_date(text, "up to", salvage->missing_to);
    if (!salvage->missing_to)
        g_string_append(text, salvage->missing_from ? " on" : ", from unknown days");
    return g_string_free(text, FALSE);
}
