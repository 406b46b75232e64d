#include "sink/census.h"

#include <stdlib.h>

#include "analysis/census/census.h"

/* A census has all these columns but the last, and a soup search all but the first. The sample is
 * the seed of one soup in which the object occurred. */
enum census_column { GENERATION, APGCODE, NAME, COUNT, SAMPLE, COLUMNS };

static const struct column columns[COLUMNS] = {
    [GENERATION] = {"generation", COLUMN_NUMBER, NULL, 0},
    [APGCODE] = {"apgcode", COLUMN_KEY, NULL, 24},
    [NAME] = {"name", COLUMN_LEGEND, NULL, 20},
    [COUNT] = {"count", COLUMN_NUMBER, "objects", 10},
    [SAMPLE] = {"sample", COLUMN_TEXT, NULL, 0},
};

/* A list of objects has these in place of the count. */
enum place_column { X = COUNT, Y, WIDTH, HEIGHT, PERIOD, DX, DY, OBJECT_COLUMNS };

static const struct column place_columns[OBJECT_COLUMNS] = {
    [X] = {"x", COLUMN_NUMBER, NULL, 7},           [Y] = {"y", COLUMN_NUMBER, NULL, 7},
    [WIDTH] = {"width", COLUMN_NUMBER, NULL, 0},   [HEIGHT] = {"height", COLUMN_NUMBER, NULL, 0},
    [PERIOD] = {"period", COLUMN_NUMBER, NULL, 0}, [DX] = {"dx", COLUMN_NUMBER, NULL, 3},
    [DY] = {"dy", COLUMN_NUMBER, NULL, 3},
};

/* Writes a row for each apgcode, leaving out the columns before `first`. `named` fills in the
 * objects' common names. */
static enum status write_tally(struct table *table, enum census_column first, struct tally *tally,
                               bool named, struct frame_id frame, struct error *err)
{
    const struct value generation = {.missing = frame.generation == NO_GENERATION,
                                     .number = frame.generation};
    tally_sort(tally);
    for (size_t i = 0; i < tally->count; i++) {
        const struct tally_row *row = &tally->rows[i];
        const char *name = named ? apgcode_name(row->apgcode) : NULL;
        const struct value values[COLUMNS] = {
            [GENERATION] = generation,
            [APGCODE] = {.text = row->apgcode},
            [NAME] = {.missing = !name, .text = name},
            [COUNT] = {.number = (int128)row->count},
            [SAMPLE] = {.missing = !row->sample, .text = row->sample},
        };
        TRY(table_write_row(table, frame, values + first, err));
    }
    if (tally->count > 0)
        return STATUS_OK;
    const struct value nothing[COLUMNS] = {[GENERATION] = generation,
                                           [APGCODE] = {.missing = true},
                                           [NAME] = {.missing = true},
                                           [SAMPLE] = {.missing = true}};
    const bool has_row = table->options.labels.shows_empty_jobs;
    return table_write_row(table, frame, has_row ? nothing + first : NULL, err);
}

enum status soups_write(struct tally *tally, bool named, const struct job_labels *labels,
                        const struct table_options *options, struct error *err)
{
    struct table table;
    table_init(&table, options);
    for (size_t i = APGCODE; i <= SAMPLE; i++)
        table_add_column(&table, columns[i]);
    return write_tally(&table, APGCODE, tally, named,
                       (struct frame_id){.source = "soups", .labels = labels}, err);
}

static enum status write_group(struct table *table, enum census_column first,
                               struct merged_group *group, struct error *err)
{
    const char *texts[LABELS];
    for (size_t i = 0; i < LABELS; i++)
        texts[i] = *group->key.labels[i] ? group->key.labels[i] : NULL;
    const struct job_labels labels = {
        .index = texts[LABEL_INDEX] ? strtoull(texts[LABEL_INDEX], NULL, 10) : NO_JOB_INDEX,
        .name = texts[LABEL_NAME],
        .rule = texts[LABEL_RULE],
        .density = texts[LABEL_DENSITY],
        .seed = texts[LABEL_SEED],
        .symmetry = texts[LABEL_SYMMETRY],
    };
    const struct frame_id frame = {texts[LABEL_SOURCE], 0, group->generation, &labels};
    return write_tally(table, first, &group->tally, group->named, frame, err);
}

enum status merger_write(struct merger *merger, struct table_options options, struct error *err)
{
    options.labels = merger->labels;
    options.labels.shows_empty_jobs = true;
    struct table table;
    table_init(&table, &options);
    const enum census_column first = merger->is_census ? GENERATION : APGCODE;
    for (size_t i = first; i <= (merger->is_census ? COUNT : SAMPLE); i++)
        table_add_column(&table, columns[i]);
    for (size_t i = 0; i < merger->count; i++)
        TRY(write_group(&table, first, &merger->groups[i], err));
    return merger->count > 0 ? STATUS_OK : table_write_row(&table, (struct frame_id){0}, NULL, err);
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

static enum status emit_counts(struct sink *sink, const struct pattern *pattern,
                               struct frame_id frame, struct error *err)
{
    struct census_sink *self = (struct census_sink *)sink;
    struct tally tally = {.budget = self->engine.budget};
    const bool is_last = frame.generation == self->last_generation;
    enum status status =
        census_take(&tally, &self->ash, pattern, is_last ? &self->engine : NULL, err);
    if (status == STATUS_OK)
        status = write_tally(&self->table, GENERATION, &tally, self->named, frame, err);
    tally_release(&tally);
    return status;
}

static enum status write_objects(struct census_sink *self, const struct object_list *list,
                                 const char *leftover_name, struct frame_id frame,
                                 struct error *err)
{
    for (size_t i = 0; i < list->count; i++) {
        const struct listed_object *object = &list->items[i];
        const bool is_leftover = object->is_leftover;
        const char *apgcode = is_leftover ? leftover_name : object->instance.type->apgcode;
        const char *name = self->named ? apgcode_name(apgcode) : NULL;
        const struct motion motion = object->instance.type->motion;
        const struct value values[OBJECT_COLUMNS] = {
            [GENERATION] = {.number = frame.generation},
            [APGCODE] = {.text = apgcode},
            [NAME] = {.missing = !name, .text = name},
            [X] = {.number = object->box.left},
            [Y] = {.number = object->box.top},
            [WIDTH] = {.number = rect_width(object->box)},
            [HEIGHT] = {.number = rect_height(object->box)},
            [PERIOD] = {.missing = is_leftover, .number = motion.period},
            [DX] = {.missing = is_leftover, .number = motion.displacement.x},
            [DY] = {.missing = is_leftover, .number = motion.displacement.y},
        };
        TRY(table_write_row(&self->table, frame, values, err));
    }
    return list->count > 0 ? STATUS_OK : table_write_row(&self->table, frame, NULL, err);
}

static enum status emit_objects(struct sink *sink, const struct pattern *pattern,
                                struct frame_id frame, struct error *err)
{
    struct census_sink *self = (struct census_sink *)sink;
    struct object_list list = {.budget = self->engine.budget};
    const char *leftover_name;
    const bool is_last = frame.generation == self->last_generation;
    enum status status = census_list(&list, &leftover_name, &self->ash, pattern,
                                     is_last ? &self->engine : NULL, err);
    if (status == STATUS_OK)
        status = write_objects(self, &list, leftover_name, frame, err);
    object_list_release(&list);
    return status;
}

static enum status end(struct sink *sink, enum status status, struct error *err)
{
    struct census_sink *self = (struct census_sink *)sink;
    ash_release(&self->ash);
    return table_end_job(&self->table, status, err);
}

/* The table gets the columns that both reports have. */
static enum status new_sink(struct sink **out, const struct sink_ops *ops,
                            const struct engine_options *engine,
                            const struct table_options *options, struct error *err)
{
    struct census_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    self->sink.ops = ops;
    self->engine = *engine;
    table_init(&self->table, options);
    for (size_t i = GENERATION; i <= NAME; i++)
        table_add_column(&self->table, columns[i]);
    return STATUS_OK;
}

enum status census_sink_new(struct sink **out, const struct engine_options *engine,
                            const struct table_options *options, struct error *err)
{
    static const struct sink_ops ops = {.begin = begin, .emit = emit_counts, .end = end};
    TRY(new_sink(out, &ops, engine, options, err));
    table_add_column(&((struct census_sink *)*out)->table, columns[COUNT]);
    return STATUS_OK;
}

enum status objects_sink_new(struct sink **out, const struct engine_options *engine,
                             const struct table_options *options, struct error *err)
{
    static const struct sink_ops ops = {.begin = begin, .emit = emit_objects, .end = end};
    TRY(new_sink(out, &ops, engine, options, err));
    for (size_t i = X; i < OBJECT_COLUMNS; i++)
        table_add_column(&((struct census_sink *)*out)->table, place_columns[i]);
    return STATUS_OK;
}
