#include "sink/table.h"

#include <assert.h>
#include <string.h>

void table_init(struct table *table, const struct table_options *options)
{
    *table = (struct table){.options = *options};
    if (options->with_source)
        table_add_column(table, (struct column){"source", COLUMN_TEXT});
}

void table_add_column(struct table *table, struct column column)
{
    assert(table->column_count < TABLE_MAX_COLUMNS);
    table->columns[table->column_count++] = column;
}

enum status table_write_row(struct table *table, struct frame_id frame, const union value *values,
                            struct error *err)
{
    union value row[TABLE_MAX_COLUMNS];
    if (table->options.with_source) {
        row[0].text = frame.source;
        memcpy(row + 1, values, (table->column_count - 1) * sizeof *row);
        values = row;
    }
    struct destination *destination = table->options.destination;
    struct output *out;
    bool fresh;
    TRY(destination->open(destination, frame, &out, &fresh, err));
    if (fresh)
        table->options.format->header(out, table);
    table->options.format->row(out, table, values);
    return destination->close(destination, output_check(out, err), err);
}
