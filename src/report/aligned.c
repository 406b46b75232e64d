/* Tables in aligned columns, for a terminal. Rows are written as they come, so the header and the
 * first row fix the widths. A wider value shifts later fields only as far as it must. */
#include "report/table.h"

#include "base/text.h"

enum { GAP = 2 };

/* How much of the line is written, and where the next field should start, in terminal columns. */
struct line_position {
    size_t written, column_start;
};

static const char *field_text(const struct column *column, const struct value *value,
                              char digits[VALUE_TEXT_SIZE])
{
    const char *text = value_text(column, value, digits);
    return *text ? text : "-";
}

static void write_field(struct output *out, struct line_position *position,
                        const struct column *column, const char *text)
{
    const size_t width = text_width(text);
    size_t start = position->column_start;
    if (column->type == COLUMN_NUMBER)
        start += column->width - min_size(width, column->width);
    if (position->column_start > 0)
        start = max_size(start, position->written + GAP);
    for (; position->written < start; position->written++)
        output_text(out, " ");
    text_write_plain(out, text);
    position->written += width;
    position->column_start += column->width + GAP;
}

static void write_header(struct output *out, struct table *table, const struct value *first_row)
{
    struct line_position position = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        struct column *column = &table->columns[i];
        char digits[VALUE_TEXT_SIZE];
        const char *first = first_row ? field_text(column, &first_row[i], digits) : "";
        column->width = max_size(column->width, text_width(first));
        write_field(out, &position, column, column->name);
    }
    output_text(out, "\n");
}

static void write_row(struct output *out, const struct table *table, const struct value *values)
{
    struct line_position position = {0};
    for (size_t i = 0; i < table->column_count; i++) {
        char digits[VALUE_TEXT_SIZE];
        const struct column *column = &table->columns[i];
        write_field(out, &position, column, field_text(column, &values[i], digits));
    }
    output_text(out, "\n");
}

const struct table_format aligned_format = {.header = write_header, .row = write_row};
