/* Tables for reading on a terminal. Rows appear as they come, so the header and the first row
 * settle the widths. A wider value pushes its neighbours aside only as far as it must. */
#include "report/table.h"

#include "base/text.h"

enum { GAP = 2 };

/* Columns of the terminal. */
struct cursor {
    size_t written, column_start;
};

static const char *cell_text(const struct column *column, const struct value *value,
                             char digits[VALUE_TEXT_SIZE])
{
    const char *text = value_text(column, value, digits);
    return *text ? text : "-";
}

static void write_cell(struct output *out, struct cursor *cursor, const struct column *column,
                       const char *text)
{
    const size_t width = text_width(text);
    size_t start = cursor->column_start;
    if (column->type == COLUMN_NUMBER)
        start += column->width - min_size(width, column->width);
    if (cursor->column_start > 0)
        start = max_size(start, cursor->written + GAP);
    for (; cursor->written < start; cursor->written++)
        output_text(out, " ");
    text_write_plain(out, text);
    cursor->written += width;
    cursor->column_start += column->width + GAP;
}

static void write_header(struct output *out, struct table *table, const struct value *first_row)
{
    struct cursor cursor = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        struct column *column = &table->columns[i];
        char digits[VALUE_TEXT_SIZE];
        const char *first = first_row ? cell_text(column, &first_row[i], digits) : "";
        column->width = max_size(column->width, text_width(first));
        write_cell(out, &cursor, column, column->name);
    }
    output_text(out, "\n");
}

static void write_row(struct output *out, const struct table *table, const struct value *values)
{
    struct cursor cursor = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        char digits[VALUE_TEXT_SIZE];
        const struct column *column = &table->columns[i];
        write_cell(out, &cursor, column, cell_text(column, &values[i], digits));
    }
    output_text(out, "\n");
}

const struct table_format aligned_format = {.header = write_header, .row = write_row};
