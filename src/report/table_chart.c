/* Tables as charts over the generations. */
#include "report/table.h"

#include <string.h>

#include "base/text.h"
#include "report/chart.h"
#include "report/chart_axis.h"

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

/* The end of a long path says more than its start. */
static const char *short_source(const char *source)
{
    while (source && strlen(source) >= CHART_TEXT_SIZE && strchr(source, '/'))
        source = strchr(source, '/') + 1;
    return source;
}

static struct chart_names names_of(const struct table *table)
{
    const struct job_labels job =
        table->frame.labels ? *table->frame.labels : (struct job_labels){0};
    const char *const labels[CHART_LABELS] = {
        [CHART_SOURCE] = short_source(table->frame.source),
        [CHART_NAME] = job.name,
        [CHART_RULE] = job.rule,
        [CHART_DENSITY] = job.density,
        [CHART_SEED] = job.seed,
    };
    struct chart_names names = {.index = job.index};
    text_abridge(names.title, sizeof names.title, table->title);
    for (size_t i = 0; i < CHART_LABELS; i++)
        text_abridge(names.labels[i], sizeof names.labels[i], labels[i] ? labels[i] : "");
    return names;
}

static enum status collect(struct table *table, const struct value *values, struct error *err)
{
    if (!table->chart)
        TRY(chart_data_new(&table->chart, table->frame.generation, table->options.budget, err));
    chart_data_move_to(table->chart, table->frame.generation);
    for (size_t i = 0; i < table->column_count; i++) {
        const struct column *column = &table->columns[i];
        if (!column->quantity)
            continue;
        table->chart->total->quantity = column->quantity;
        if (!values || values[i].missing)
            continue;
        const struct value *value = &values[i];
        const char *key =
            has_key(table) ? text_of_type(table, values, COLUMN_KEY, NULL) : column->name;
        if (!key) /* The row of an empty census belongs to no curve. */
            continue;
        const struct series_name name = {key, text_of_type(table, values, COLUMN_LEGEND, key),
                                         column->quantity, value->is_fraction};
        const int128 number =
            value->is_fraction ? (int128)(value->fraction * (double)FRACTION_ONE) : value->number;
        TRY(chart_data_add(table->chart, name, number, err));
    }
    return STATUS_OK;
}

/* Only the declaration is written yet. It marks the stream as in use, so that the failure of a
 * later job does not discard it. */
static enum status end_job(struct output *out, struct table *table, struct error *err)
{
    struct chart *chart = table->options.destination->chart;
    const struct chart_names names = names_of(table);
    TRY(chart_add_job(chart, table->chart, has_key(table), &names, err));
    if (chart->count == 1)
        chart_write_declaration(out);
    return STATUS_OK;
}

const struct table_format chart_format = {.collect = collect, .end_job = end_job};
