#include "sink/identify.h"

#include <inttypes.h>

#include "analysis/identify/identify.h"
#include "analysis/objects/apgcode.h"

/* Larger objects get no apgcode. Finding one means encoding every phase, and a code of many
 * thousand letters is no use in a table. */
enum { MAX_CODED_CELLS = 2000, MAX_CODED_SIDE = 10000, MAX_CELLS_IN_ALL_PHASES = 1 << 19 };

enum identify_column { KIND, PERIOD, DX, DY, SPEED, LIFESPAN, POPULATION, APGCODE, NAME, COLUMNS };

static const struct column columns[COLUMNS] = {
    [KIND] = {"kind", COLUMN_TEXT, .width = 10},
    [PERIOD] = {"period", COLUMN_NUMBER, .width = 0},
    [DX] = {"dx", COLUMN_NUMBER, .width = 3},
    [DY] = {"dy", COLUMN_NUMBER, .width = 3},
    [SPEED] = {"speed", COLUMN_TEXT, .width = 15},
    [LIFESPAN] = {"lifespan", COLUMN_NUMBER, .width = 0},
    [POPULATION] = {"population", COLUMN_NUMBER, .width = 0},
    [APGCODE] = {"apgcode", COLUMN_TEXT, .width = 16},
    [NAME] = {"name", COLUMN_TEXT, .width = 0},
};

struct identify_sink {
    struct sink sink;
    bool limit_is_given;
    struct table table;
};

/* *code is NULL if the pattern has no apgcode, or exceeds the limits above. */
static enum status find_apgcode(char **code, const struct pattern *pattern,
                                const struct verdict *verdict, const struct engine_options *options,
                                struct error *err)
{
    *code = NULL;
    if (!rule_has_objects(pattern->rule) || !kind_is_object(verdict->kind) ||
        verdict->population > MAX_CODED_CELLS ||
        verdict->population * (uint64_t)verdict->motion.period > MAX_CELLS_IN_ALL_PHASES)
        return STATUS_OK;
    struct rect box;
    TRY(cells_bounds(pattern->cells, &box, err));
    if (rect_longer_side(box) > MAX_CODED_SIDE)
        return STATUS_OK;
    return identify_apgcode(code, pattern, verdict, options, err);
}

static enum status write_verdict(struct table *table, struct frame_id frame,
                                 const struct verdict *verdict, const char *code, const char *name,
                                 struct error *err)
{
    const struct motion motion = verdict->motion;
    char speed[SPEED_TEXT_SIZE];
    const struct value row[COLUMNS] = {
        [KIND] = {.text = kind_name(verdict->kind)},
        [PERIOD] = {.missing = motion.period == 0, .number = motion.period},
        [DX] = {.missing = motion.period == 0, .number = motion.displacement.x},
        [DY] = {.missing = motion.period == 0, .number = motion.displacement.y},
        [SPEED] = {.missing = !motion_moves(motion),
                   .text = motion_moves(motion) ? speed_text(motion, speed) : NULL},
        [LIFESPAN] = {.missing = verdict->kind != KIND_DIES && verdict->kind != KIND_SETTLES,
                      .number = verdict->age},
        [POPULATION] = {.number = (int128)verdict->population},
        [APGCODE] = {.missing = !code, .text = code},
        [NAME] = {.missing = !name, .text = name},
    };
    return table_write_row(table, frame, row, err);
}

static enum status examine(struct sink *sink, const struct pattern *start,
                           const struct job_plan *plan, const struct engine_options *options,
                           bool *keep_output, struct error *err)
{
    struct identify_sink *self = (struct identify_sink *)sink;
    const struct identify_limits limits = {plan->last_generation - plan->first_generation,
                                           .stops_if_large = !self->limit_is_given};
    struct verdict verdict = {.kind = KIND_UNKNOWN};
    char *code;
    TRY(plan->is_out_of_time ? cells_population(start->cells, &verdict.population, err)
                             : identify(&verdict, start, limits, options, err));
    TRY(find_apgcode(&code, start, &verdict, options, err));
    const char *name = code && rule_is_life(start->rule) ? apgcode_name(code) : NULL;
    const struct frame_id frame = {plan->source, 0, start->generation, plan->labels};
    table_begin_job(&self->table, start, plan->source);
    const enum status status = write_verdict(&self->table, frame, &verdict, code, name, err);
    budget_free(code);
    TRY(table_end_job(&self->table, status, err));
    *keep_output = true;
    if (verdict.kind != KIND_UNKNOWN)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT, "not identified in %" PRId64 " generations%s; -n looks further",
                verdict.age, verdict.age < limits.generations ? ", and grown very large" : "");
}

enum status identify_sink_new(struct sink **out, bool limit_is_given,
                              const struct table_options *options, struct error *err)
{
    static const struct sink_ops ops = {.examine = examine};
    struct identify_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    self->sink.ops = &ops;
    self->limit_is_given = limit_is_given;
    table_init(&self->table, options);
    for (size_t i = 0; i < COLUMNS; i++)
        table_add_column(&self->table, columns[i]);
    return STATUS_OK;
}
