#include "sink/identify.h"

#include <inttypes.h>
#include <stdio.h>

#include "analysis/objects/apgcode.h"
#include "analysis/properties/properties.h"
#include "rule/notation.h"

/* Larger objects get no apgcode. Finding one means encoding every phase, and a code of many
 * thousand letters is no use in a table. */
enum { MAX_CODED_CELLS = 2000, MAX_CODED_SIDE = 10000, MAX_CELLS_IN_ALL_PHASES = 1 << 19 };

enum identify_column {
    KIND,
    PERIOD,
    DX,
    DY,
    SPEED,
    LIFESPAN,
    POPULATION,
    APGCODE,
    NAME,
    MOD,
    HEAT,
    VOLATILITY,
    STRICT_VOLATILITY,
    MIN_POPULATION,
    MAX_POPULATION,
    WIDTH,
    HEIGHT,
    SYMMETRY,
    MIN_RULE,
    MAX_RULE,
    EMITS,
    COLUMNS
};

_Static_assert((int)COLUMNS == IDENTIFY_COLUMNS && (int)MOD == IDENTIFY_DEFAULT_COLUMNS,
               "identify.h counts the columns");
_Static_assert((int)COLUMNS <= MAX_CHOSEN_COLUMNS, "all columns can be chosen");

static const struct {
    struct column column;
    unsigned property; /* the one that it shows, or 0 */
} columns[COLUMNS] = {
    [KIND] = {{"kind", COLUMN_TEXT, .width = 10}, 0},
    [PERIOD] = {{"period", COLUMN_NUMBER, .width = 0}, 0},
    [DX] = {{"dx", COLUMN_NUMBER, .width = 3}, 0},
    [DY] = {{"dy", COLUMN_NUMBER, .width = 3}, 0},
    [SPEED] = {{"speed", COLUMN_TEXT, .width = 15}, 0},
    [LIFESPAN] = {{"lifespan", COLUMN_NUMBER, .width = 0}, 0},
    [POPULATION] = {{"population", COLUMN_NUMBER, .width = 0}, 0},
    [APGCODE] = {{"apgcode", COLUMN_TEXT, .width = 16}, 0},
    [NAME] = {{"name", COLUMN_TEXT, .width = 0}, 0},
    [MOD] = {{"mod", COLUMN_NUMBER, .width = 0}, PROPERTY_MOD},
    [HEAT] = {{"heat", COLUMN_NUMBER, .width = 7}, PROPERTY_HEAT},
    [VOLATILITY] = {{"volatility", COLUMN_NUMBER, .width = 0}, PROPERTY_VOLATILITY},
    [STRICT_VOLATILITY] = {{"strict_volatility", COLUMN_NUMBER, .width = 0},
                           PROPERTY_STRICT_VOLATILITY},
    [MIN_POPULATION] = {{"min_population", COLUMN_NUMBER, .width = 0}, PROPERTY_POPULATIONS},
    [MAX_POPULATION] = {{"max_population", COLUMN_NUMBER, .width = 0}, PROPERTY_POPULATIONS},
    [WIDTH] = {{"width", COLUMN_NUMBER, .width = 0}, PROPERTY_SIZE},
    [HEIGHT] = {{"height", COLUMN_NUMBER, .width = 0}, PROPERTY_SIZE},
    [SYMMETRY] = {{"symmetry", COLUMN_TEXT, .width = 0}, PROPERTY_SYMMETRY},
    [MIN_RULE] = {{"min_rule", COLUMN_TEXT, .width = 24}, PROPERTY_RULES},
    [MAX_RULE] = {{"max_rule", COLUMN_TEXT, .width = 40}, PROPERTY_RULES},
    [EMITS] = {{"emits", COLUMN_TEXT, .width = 0}, PROPERTY_EMITS},
};

struct identify_sink {
    struct sink sink;
    /* What is known of the current pattern. If time runs out, the next call writes it. */
    char *code;
    struct verdict verdict;
    struct properties properties;

    struct table table;
    struct chosen_columns chosen;
    unsigned wanted; /* properties */
    bool wants_code;
    bool limit_is_given;
};

const char *identify_column_name(size_t index)
{
    return index < COLUMNS ? columns[index].column.name : NULL;
}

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

/* With two decimals, a half rounded up. A ratio that is not known has the denominator 0. */
static struct value ratio_value(struct ratio ratio, char text[VALUE_TEXT_SIZE])
{
    if (ratio.denominator == 0)
        return (struct value){.missing = true};
    const uint128 hundredths = (200 * ratio.numerator / ratio.denominator + 1) / 2;
    (void)snprintf(text, VALUE_TEXT_SIZE, "%" PRIu64 ".%02u", (uint64_t)(hundredths / 100),
                   (unsigned)(hundredths % 100));
    return (struct value){.is_spelled = true, .text = text};
}

static struct value rule_value(const struct rule *rule, char text[NOTATION_SIZE])
{
    return (struct value){.text = notation_text(rule, &(struct grid){0}, text)};
}

static enum status write_row(struct identify_sink *self, struct frame_id frame, const char *name,
                             struct error *err)
{
    const struct verdict *verdict = &self->verdict;
    const struct properties *found = &self->properties;
    const struct motion motion = verdict->motion;
    char speed[SPEED_TEXT_SIZE], ratios[3][VALUE_TEXT_SIZE], rules[2][NOTATION_SIZE];
    const struct value values[COLUMNS] = {
        [KIND] = {.text = kind_name(verdict->kind)},
        [PERIOD] = {.missing = motion.period == 0, .number = motion.period},
        [DX] = {.missing = motion.period == 0, .number = motion.displacement.x},
        [DY] = {.missing = motion.period == 0, .number = motion.displacement.y},
        [SPEED] = {.missing = !motion_moves(motion),
                   .text = motion_moves(motion) ? speed_text(motion, speed) : NULL},
        [LIFESPAN] = {.missing = verdict->kind != KIND_DIES && verdict->kind != KIND_SETTLES,
                      .number = verdict->age},
        [POPULATION] = {.number = (int128)verdict->population},
        [APGCODE] = {.missing = !self->code, .text = self->code},
        [NAME] = {.missing = !name, .text = name},
        [MOD] = {.number = found->mod},
        [HEAT] = ratio_value(found->heat, ratios[0]),
        [VOLATILITY] = ratio_value(found->volatility, ratios[1]),
        [STRICT_VOLATILITY] = ratio_value(found->strict_volatility, ratios[2]),
        [MIN_POPULATION] = {.number = (int128)found->min_population},
        [MAX_POPULATION] = {.number = (int128)found->max_population},
        [WIDTH] = {.number = found->size.width},
        [HEIGHT] = {.number = found->size.height},
        [SYMMETRY] = {.text = found->symmetry},
        [MIN_RULE] = rule_value(&found->min_rule, rules[0]),
        [MAX_RULE] = rule_value(&found->max_rule, rules[1]),
        [EMITS] = {.text = found->emits},
    };
    struct value row[COLUMNS];
    for (size_t i = 0; i < self->chosen.count; i++) {
        const size_t column = self->chosen.list[i];
        const bool is_unknown = columns[column].property & ~found->known;
        row[i] = is_unknown ? (struct value){.missing = true} : values[column];
    }
    return table_write_row(&self->table, frame, row, err);
}

static void forget(struct identify_sink *self)
{
    self->verdict = (struct verdict){.kind = KIND_UNKNOWN};
    budget_free(self->code);
    self->code = NULL;
    properties_release(&self->properties);
}

static enum status analyse(struct identify_sink *self, const struct pattern *start,
                           struct identify_limits limits, const struct engine_options *options,
                           struct error *err)
{
    struct verdict verdict;
    forget(self);
    TRY(identify(&verdict, start, limits, options, err));
    if (self->wants_code)
        TRY(find_apgcode(&self->code, start, &verdict, options, err));
    self->verdict = verdict;
    return properties_find(&self->properties, self->wanted, start, &verdict, options, err);
}

static enum status examine(struct sink *sink, const struct pattern *start,
                           const struct job_plan *plan, const struct engine_options *options,
                           bool *keep_output, struct error *err)
{
    struct identify_sink *self = (struct identify_sink *)sink;
    const struct identify_limits limits = {plan->last_generation - plan->first_generation,
                                           .stops_if_large = !self->limit_is_given};
    const struct verdict *verdict = &self->verdict;
    if (!plan->is_out_of_time)
        TRY(analyse(self, start, limits, options, err));
    else if (verdict->kind == KIND_UNKNOWN)
        TRY(cells_population(start->cells, &self->verdict.population, err));
    const char *code = self->code;
    const char *name = code && rule_is_life(start->rule) ? apgcode_name(code) : NULL;
    const struct frame_id frame = {plan->source, 0, start->generation, plan->labels};
    table_begin_job(&self->table, start, plan->source);
    TRY(table_end_job(&self->table, write_row(self, frame, name, err), err));
    *keep_output = true;
    if (plan->is_out_of_time)
        return fail(err, STATUS_LIMIT, "the time limit ended the analysis");
    if (verdict->kind != KIND_UNKNOWN)
        return STATUS_OK;
    return fail(err, STATUS_LIMIT, "not identified in %" PRId64 " generations%s; -n looks further",
                verdict->age, verdict->age < limits.generations ? ", and grown very large" : "");
}

static void release(struct sink *sink)
{
    forget((struct identify_sink *)sink);
}

enum status identify_sink_new(struct sink **out, const struct chosen_columns *chosen,
                              bool limit_is_given, const struct table_options *options,
                              struct error *err)
{
    static const struct sink_ops ops = {.examine = examine, .release = release};
    struct identify_sink *self = budget_alloc(options->budget, 1, sizeof *self, err);
    *out = (struct sink *)self;
    if (!self)
        return STATUS_LIMIT;
    self->sink.ops = &ops;
    self->limit_is_given = limit_is_given;
    table_init(&self->table, options);
    self->chosen = *chosen;
    for (size_t i = 0; i < chosen->count; i++) {
        const size_t column = chosen->list[i];
        table_add_column(&self->table, columns[column].column);
        self->wanted |= columns[column].property;
        self->wants_code |= column == APGCODE || column == NAME;
    }
    return STATUS_OK;
}
