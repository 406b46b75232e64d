#include "sink/census.h"

#include "analysis/census/census.h"

static const struct column object_columns[] = {
    {"apgcode", COLUMN_KEY, NULL, 24},
    {"name", COLUMN_LABEL, NULL, 20},
    {"count", COLUMN_NUMBER, "objects", 10},
};

enum { OBJECT_COLUMNS = COUNT_OF(object_columns) };

static void add_object_columns(struct table *table)
{
    for (size_t i = 0; i < OBJECT_COLUMNS; i++)
        table_add_column(table, object_columns[i]);
}

static void fill_object_columns(struct value values[OBJECT_COLUMNS], const struct tally_row *row,
                                bool named)
{
    const char *name = named ? apgcode_name(row->apgcode) : NULL;
    values[0] = (struct value){.text = row->apgcode};
    values[1] = (struct value){.missing = !name, .text = name};
    values[2] = (struct value){.number = (int128)row->count};
}

enum status soups_write(struct tally *tally, bool named, const struct table_options *options,
                        struct error *err)
{
    struct table table;
    table_init(&table, options);
    add_object_columns(&table);
    table_add_column(&table, (struct column){"sample", COLUMN_TEXT, NULL, 0});
    const struct frame_id frame = {.source = "soups"};
    tally_sort(tally);
    for (size_t i = 0; i < tally->count; i++) {
        const struct tally_row *row = &tally->rows[i];
        struct value values[OBJECT_COLUMNS + 1];
        fill_object_columns(values, row, named);
        values[OBJECT_COLUMNS] = (struct value){.missing = !row->sample, .text = row->sample};
        TRY(table_write_row(&table, frame, values, err));
    }
    return tally->count > 0 ? STATUS_OK : table_write_row(&table, frame, NULL, err);
}

struct census_sink {
    struct sink sink;
    struct engine_options engine;
    struct table table;
    struct ash ash; /* for one job */
    int64_t last_generation;
    bool named; /* the rule is B3/S23, whose objects have common names */
};

static enum status begin(struct sink *sink, const struct pattern *start,
                         const struct job_plan *plan, struct sink_needs *needs, struct error *err)
{
    (void)needs, (void)err;
    struct census_sink *self = (struct census_sink *)sink;
    table_begin_job(&self->table, start, plan->source);
    ash_init(&self->ash, start->rule, &self->engine);
    self->last_generation = plan->last_generation;
    self->named = rule_is_life(start->rule);
    return STATUS_OK;
}

static enum status write_rows(struct census_sink *self, struct tally *tally, struct frame_id frame,
                              struct error *err)
{
    tally_sort(tally);
    for (size_t i = 0; i < tally->count; i++) {
        struct value values[1 + OBJECT_COLUMNS] = {{.number = frame.generation}};
        fill_object_columns(values + 1, &tally->rows[i], self->named);
        TRY(table_write_row(&self->table, frame, values, err));
    }
    return tally->count > 0 ? STATUS_OK : table_write_row(&self->table, frame, NULL, err);
}

static enum status emit(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err)
{
    struct census_sink *self = (struct census_sink *)sink;
    struct tally tally = {.budget = self->engine.budget};
    const bool is_last = frame.generation == self->last_generation;
    enum status status =
        census_take(&tally, &self->ash, pattern, is_last ? &self->engine : NULL, err);
    if (status == STATUS_OK)
        status = write_rows(self, &tally, frame, err);
    tally_release(&tally);
    return status;
}

static enum status end(struct sink *sink, enum status status, struct error *err)
{
    struct census_sink *self = (struct census_sink *)sink;
    ash_release(&self->ash);
    return table_end_job(&self->table, status, err);
}

enum status census_sink_new(struct sink **out, const struct engine_options *engine,
                            const struct table_options *options, struct error *err)
{
    static const struct sink_ops ops = {.begin = begin, .emit = emit, .end = end};
    struct census_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    self->sink.ops = &ops;
    self->engine = *engine;
    table_init(&self->table, options);
    table_add_column(&self->table, (struct column){"generation", COLUMN_NUMBER, NULL, 0});
    add_object_columns(&self->table);
    return STATUS_OK;
}
