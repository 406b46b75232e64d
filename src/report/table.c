#include "report/table.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "report/chart_data.h"

void table_init(struct table *table, const struct table_options *options)
{
    *table = (struct table){.options = *options};
    const struct column columns[LABELS] = {
        [LABEL_SOURCE] = {.type = COLUMN_TEXT, .width = options->source_width},
        [LABEL_INDEX] = {.type = COLUMN_NUMBER},
        [LABEL_NAME] = {.type = COLUMN_TEXT, .width = 20},
        [LABEL_RULE] = {.type = COLUMN_TEXT, .width = 16},
        [LABEL_DENSITY] = {.type = COLUMN_NUMBER},
        [LABEL_SEED] = {.type = COLUMN_TEXT, .width = 8},
        [LABEL_SYMMETRY] = {.type = COLUMN_TEXT},
    };
    for (size_t i = 0; i < options->labels.count; i++) {
        struct column column = columns[options->labels.list[i]];
        column.name = label_name(options->labels.list[i]);
        table_add_column(table, column);
    }
}

void table_add_column(struct table *table, struct column column)
{
    assert(table->column_count < TABLE_MAX_COLUMNS);
    for (size_t i = 0; i < min_size(table->column_count, table->options.labels.count); i++) {
        struct column *label = &table->columns[i];
        if (strcmp(label->name, column.name) == 0)
            label->name = label_prefixed_name(table->options.labels.list[i]);
        label->width = max_size(label->width, text_width(label->name));
    }
    column.width = max_size(column.width, text_width(column.name));
    table->columns[table->column_count++] = column;
}

void table_clear_columns(struct table *table)
{
    table->column_count = table->options.labels.count;
}

void table_begin_job(struct table *table, const struct pattern *pattern, const char *source)
{
    char name[PATTERN_NAME_SIZE];
    pattern_name(pattern, name);
    const char *slash = strrchr(source, '/'), *file = slash ? slash + 1 : source;
    text_abridge(table->title, sizeof table->title, *name ? name : file);
}

/* Writes the header if the stream is new, then a row unless `values` is NULL. A format that draws a
 * chart adds the job to that instead. */
static enum status write_to_destination(struct table *table, const struct value *values,
                                        struct error *err)
{
    const struct table_format *format = table->options.format;
    struct destination *destination = table->options.destination;
    struct output *out;
    bool fresh;
    TRY(destination->open(destination, table->frame, &out, &fresh, err));
    if (fresh && format->header) {
        if (!table->options.no_header)
            format->header(out, table, values);
        table->header_count = table->column_count;
    }
    if (table->header_count != 0 && table->header_count != table->column_count) {
        TRY(destination->close(destination, STATUS_OK, err));
        return fail(
            err, STATUS_USAGE,
            "its columns differ from those of the pattern before; use --json, or %%n in -o");
    }
    if (values)
        format->row(out, table, values);
    const enum status status = format->end_job ? format->end_job(out, table, err) : STATUS_OK;
    return destination->close(destination, status == STATUS_OK ? output_check(out, err) : status,
                              err);
}

static struct value label_value(enum label label, struct frame_id frame)
{
    const struct job_labels job = frame.labels ? *frame.labels : (struct job_labels){0};
    if (label == LABEL_INDEX)
        return (struct value){.missing = job.index == NO_JOB_INDEX, .number = job.index};
    const char *const texts[LABELS] = {
        [LABEL_SOURCE] = frame.source, [LABEL_NAME] = job.name, [LABEL_RULE] = job.rule,
        [LABEL_DENSITY] = job.density, [LABEL_SEED] = job.seed, [LABEL_SYMMETRY] = job.symmetry,
    };
    return (struct value){.missing = !texts[label], .is_spelled = true, .text = texts[label]};
}

enum status table_write_row(struct table *table, struct frame_id frame, const struct value *values,
                            struct error *err)
{
    struct value row[TABLE_MAX_COLUMNS];
    const struct label_list *labels = &table->options.labels;
    if (values && labels->count > 0) {
        for (size_t i = 0; i < labels->count; i++)
            row[i] = label_value(labels->list[i], frame);
        memcpy(row + labels->count, values, (table->column_count - labels->count) * sizeof *row);
        values = row;
    }
    table->frame = frame;
    const struct table_format *format = table->options.format;
    return format->collect ? format->collect(table, values, err)
                           : write_to_destination(table, values, err);
}

enum status table_end_job(struct table *table, enum status status, struct error *err)
{
    if (status == STATUS_OK && table->chart)
        status = write_to_destination(table, NULL, err);
    chart_data_free(table->chart);
    table->chart = NULL;
    return status;
}

/* Six significant digits, without an exponent, which `sort -n` would misread. */
static const char *fraction_text(double fraction, char digits[VALUE_TEXT_SIZE])
{
    const int zeros = fraction > 0 && fraction < 1 ? -1 - (int)floor(log10(fraction)) : 0;
    (void)snprintf(digits, VALUE_TEXT_SIZE, "%.*f", 6 + zeros, fraction);
    return digits;
}

const char *value_text(const struct column *column, const struct value *value,
                       char digits[VALUE_TEXT_SIZE])
{
    if (value->missing)
        return "";
    if (column->type != COLUMN_NUMBER || value->is_spelled)
        return value->text;
    if (value->is_fraction)
        return fraction_text(value->fraction, digits);
    if (value->number >= 0)
        return uint128_text((uint128)value->number, digits);
    digits[0] = '-';
    uint128_text(-(uint128)value->number, digits + 1);
    return digits;
}
