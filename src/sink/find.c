#include "sink/find.h"

#include <string.h>

#include "analysis/find/find.h"

enum find_column { GENERATION, X, Y, WIDTH, HEIGHT, ORIENTATION, PHASE, COLUMNS };

static const struct column columns[COLUMNS] = {
    [GENERATION] = {"generation", COLUMN_NUMBER, NULL, 0},
    [X] = {"x", COLUMN_NUMBER, NULL, 8},
    [Y] = {"y", COLUMN_NUMBER, NULL, 8},
    [WIDTH] = {"width", COLUMN_NUMBER, NULL, 0},
    [HEIGHT] = {"height", COLUMN_NUMBER, NULL, 0},
    [ORIENTATION] = {"orientation", COLUMN_TEXT, NULL, 0},
    [PHASE] = {"phase", COLUMN_NUMBER, NULL, 0},
};

struct find_sink {
    struct sink sink;
    const struct target *target;
    struct engine_options engine;
    struct table table;
    /* Making the shapes may take far longer than a search, so they are kept while the rule stays
     * the same. The second list is for odd generations, if the background alternates. */
    struct rule rule;
    struct shapes shapes[2];
};

static void release(struct sink *sink)
{
    struct find_sink *self = (struct find_sink *)sink;
    for (size_t i = 0; i < COUNT_OF(self->shapes); i++)
        shapes_release(&self->shapes[i]);
    rule_release(&self->rule);
}

static enum status begin(struct sink *sink, const struct pattern *start,
                         const struct job_plan *plan, struct sink_needs *needs, struct error *err)
{
    (void)needs;
    struct find_sink *self = (struct find_sink *)sink;
    TRY(check_searchable(start->rule, err));
    if (self->rule.data != start->rule->data ||
        memcmp(self->rule.table, start->rule->table, sizeof self->rule.table) != 0) {
        release(sink);
        self->rule = rule_share(start->rule);
    }
    table_begin_job(&self->table, start, plan->source);
    return STATUS_OK;
}

static enum status write_matches(struct table *table, const struct matches *matches,
                                 struct frame_id frame, struct error *err)
{
    for (size_t i = 0; i < matches->count; i++) {
        const struct match *match = &matches->list[i];
        const struct value values[COLUMNS] = {
            [GENERATION] = {.number = frame.generation},
            [X] = {.number = match->at.x},
            [Y] = {.number = match->at.y},
            [WIDTH] = {.number = rect_width(match->shape->box)},
            [HEIGHT] = {.number = rect_height(match->shape->box)},
            [ORIENTATION] = {.text = orientation_name(match->shape->orientation)},
            [PHASE] = {.number = match->shape->phase},
        };
        TRY(table_write_row(table, frame, values, err));
    }
    return matches->count > 0 ? STATUS_OK : table_write_row(table, frame, NULL, err);
}

static enum status emit(struct sink *sink, const struct pattern *pattern, struct frame_id frame,
                        struct error *err)
{
    struct find_sink *self = (struct find_sink *)sink;
    const int64_t parity = rule_alternates(pattern->rule) ? pattern->generation % 2 : 0;
    struct shapes *shapes = &self->shapes[parity];
    if (shapes->count == 0)
        TRY(shapes_make(shapes, self->target, pattern->rule, parity, &self->engine, err));
    struct matches matches = {0};
    enum status status = find_matches(&matches, pattern, shapes, &self->engine, err);
    if (status == STATUS_OK)
        status = write_matches(&self->table, &matches, frame, err);
    budget_free(matches.list);
    return status;
}

static enum status end(struct sink *sink, enum status status, struct error *err)
{
    return table_end_job(&((struct find_sink *)sink)->table, status, err);
}

enum status find_sink_new(struct sink **out, const struct target *target,
                          const struct engine_options *engine, const struct table_options *options,
                          struct error *err)
{
    static const struct sink_ops ops = {
        .begin = begin, .emit = emit, .end = end, .release = release};
    struct find_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    *self = (struct find_sink){.sink = {&ops}, .target = target, .engine = *engine};
    /* The engine that was chosen for the run may be one that needs a grid. */
    self->engine.kind = ENGINE_AUTO;
    table_init(&self->table, options);
    for (size_t i = 0; i < COLUMNS; i++)
        table_add_column(&self->table, columns[i]);
    return STATUS_OK;
}
