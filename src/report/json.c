/* Tables as JSON Lines: an object for each row. Numbers keep all their digits. */
#include "report/table.h"

#include "base/text.h"

static void write_value(struct output *out, const struct column *column, const struct value *value)
{
    char digits[VALUE_TEXT_SIZE];
    if (value->missing)
        output_text(out, "null");
    else if (column->type == COLUMN_NUMBER)
        output_text(out, value_text(column, value, digits));
    else
        text_write_json(out, value->text);
}

static void write_row(struct output *out, const struct table *table, const struct value *values)
{
    for (size_t i = 0; i < table->column_count; i++) {
        output_text(out, i == 0 ? "{" : ",");
        text_write_json(out, table->columns[i].name);
        output_text(out, ":");
        write_value(out, &table->columns[i], &values[i]);
    }
    output_text(out, "}\n");
}

const struct table_format json_format = {.row = write_row};
