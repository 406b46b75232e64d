/* Tables as charts over the generations. */
#include "report/table.h"

#include "report/chart.h"

static bool has_key(const struct table *table)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].type == COLUMN_KEY)
            return true;
    return false;
}

static const char *text_of_type(const struct table *table, const struct value *values,
                                enum column_type type, const char *fallback)
{
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].type == type && !values[i].missing && *values[i].text)
            return values[i].text;
    return fallback;
}

static enum status collect(struct table *table, const struct value *values, struct error *err)
{
    if (!table->chart)
        TRY(chart_data_new(&table->chart, table->frame.generation, table->options.budget, err));
    chart_data_move_to(table->chart, table->frame.generation);
    for (size_t i = 0; values && i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!column->quantity || values[i].missing)
            continue;
        const char *key = text_of_type(table, values, COLUMN_KEY, column->name);
        const struct series_name name = {key, text_of_type(table, values, COLUMN_LABEL, key),
                                         column->quantity};
        TRY(chart_data_add(table->chart, name, values[i].number, err));
    }
    return STATUS_OK;
}

static void draw(struct output *out, struct table *table)
{
    chart_data_end_generation(table->chart);
    if (has_key(table))
        chart_data_keep_largest(table->chart, CHART_COLOURS, "other");
    chart_write(out, table->chart, table->title);
}

const struct table_format chart_format = {.collect = collect, .draw = draw};
